package dev.onrep.fuzz;

import dev.onrep.Actor;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Replicated;

/** An actor with a short signature, which leaves the fuzzer few bytes to get right. */
@NetClass
class Marker extends Actor {
    @Replicated
    int n;

    @Replicated
    Actor next;
}
