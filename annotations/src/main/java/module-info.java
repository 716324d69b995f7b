/** The annotations that mark replicated fields and remote calls. */
module dev.onrep.annotations {
    exports dev.onrep.annotations;
}
