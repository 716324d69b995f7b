package dev.onrep.samples.arena.ashley;

import dev.onrep.ActorComponent;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.Server;

/** It has a call, so its objects are of a generated subclass. */
@NetClass
abstract class Burning extends ActorComponent {
    @Replicated
    int heat;

    @Server(reliable = true)
    abstract void serverDouse();

    void serverDouse_Implementation() {
        destroyComponent();
    }
}
