import org.jspecify.annotations.NullMarked;

/** Runs a server and its clients in virtual time over a simulated network. */
@NullMarked
module dev.onrep.testkit {
    requires transitive dev.onrep;

    exports dev.onrep.testkit;
}
