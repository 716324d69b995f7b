package dev.onrep.spi;

/**
 * The root of {@code Actor} and {@code ActorComponent}, through which generated code reaches the runtime. Games extend those
 * two, and never this.
 */
public abstract class NetObject {
    final CallRouter router;

    /** Takes the router for this object's remote calls. */
    protected NetObject(CallRouter router) {
        this.router = router;
    }
}
