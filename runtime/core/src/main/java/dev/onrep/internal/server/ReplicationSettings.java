package dev.onrep.internal.server;

/** What an actor's setters have said about how it replicates. */
public final class ReplicationSettings {
    public boolean replicates = true;
    public boolean loadsOnClient = true;
    public boolean alwaysRelevant;
    public boolean onlyRelevantToOwner;
    public boolean usesOwnerRelevancy;
    public boolean dormant;

    /** While dormant and placed, costs no traffic until the first flush. */
    public boolean initiallyDormant;

    public float cullDistance = Float.POSITIVE_INFINITY;
    public float priority = 1;
    public long intervalNanos;
}
