/** The annotation processor that generates serializers, dispatchers and RPC stubs. */
module dev.onrep.processor {
    requires transitive java.compiler;

    exports dev.onrep.processor;

    provides javax.annotation.processing.Processor with
            dev.onrep.processor.ReplicationProcessor;
}
