package dev.onrep.processor.model;

import java.util.List;
import java.util.Optional;

/** A remote call, with how its arguments travel and the methods that receive it. */
public record RemoteCall(
        String name,
        Kind kind,
        boolean reliable,
        boolean predicted,
        double maxPerSecond,
        List<Member> parameters,
        MethodRef implementation,
        Optional<MethodRef> validation) {
    /** Where a call is meant to run. */
    public enum Kind {
        SERVER,
        CLIENT,
        MULTICAST
    }
}
