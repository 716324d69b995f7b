package dev.onrep.spi;

/** The root of {@code Actor}, through which generated stubs reach the runtime. */
public abstract class NetObject {
    final CallRouter router;

    /** Takes the router for this object's remote calls. */
    protected NetObject(CallRouter router) {
        this.router = router;
    }
}
