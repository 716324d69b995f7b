package dev.onrep.behaviour;

import dev.onrep.Actor;
import dev.onrep.EndPlayReason;
import dev.onrep.annotations.Client;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.NetMulticast;
import dev.onrep.annotations.ReplicatedUsing;
import dev.onrep.annotations.Server;

/** An actor with one call of each kind, which notes all that happens to it. */
@NetClass
abstract class Beacon extends Actor {
    @ReplicatedUsing("onRepCharge")
    int charge;

    void onRepCharge(int previous) {
        Journal.note(this, "charge " + previous + " to " + charge);
    }

    @Override
    protected void beginPlay() {
        Journal.note(this, "begin");
    }

    @Override
    protected void endPlay(EndPlayReason reason) {
        Journal.note(this, "end " + reason);
    }

    @Server(reliable = true, withValidation = true)
    abstract void serverCall(int number);

    boolean serverCall_Validate(int number) {
        if (number == Integer.MIN_VALUE) {
            throw new ArithmeticException("from validation");
        }
        return number >= 0;
    }

    void serverCall_Implementation(int number) {
        Journal.note(this, "server " + number);
    }

    @Client(reliable = true)
    abstract void clientCall(int number);

    void clientCall_Implementation(int number) {
        Journal.note(this, "client " + number);
    }

    @NetMulticast(reliable = true)
    abstract void multicastCall(int number);

    void multicastCall_Implementation(int number) {
        Journal.note(this, "multicast " + number);
    }

    @Server
    abstract void serverHint(int number);

    void serverHint_Implementation(int number) {
        Journal.note(this, "server " + number);
    }

    @Client
    abstract void clientHint(int number);

    void clientHint_Implementation(int number) {
        Journal.note(this, "client " + number);
    }

    @NetMulticast
    abstract void multicastHint(int number);

    void multicastHint_Implementation(int number) {
        Journal.note(this, "multicast " + number);
    }
}
