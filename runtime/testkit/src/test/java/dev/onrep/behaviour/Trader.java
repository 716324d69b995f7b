package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.Actor;
import dev.onrep.NetCallException;
import dev.onrep.NetWorld;
import dev.onrep.Pawn;
import dev.onrep.annotations.Client;
import dev.onrep.annotations.Condition;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.NetMulticast;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.Server;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/** A pawn with calls that have results, and calls for the background. */
@NetClass
abstract class Trader extends Pawn {
    record Receipt(int item, Actor parcel) {}

    @Replicated
    int gold = 100;

    @Replicated(condition = Condition.OWNER_ONLY)
    int pin;

    @Replicated
    int steps;

    final List<Integer> heard = new ArrayList<>();
    final List<CompletableFuture<String>> lookups = new ArrayList<>();
    byte[] file;

    @Server(reliable = true, withValidation = true)
    abstract CompletableFuture<Receipt> serverBuy(int item);

    boolean serverBuy_Validate(int item) {
        return item >= 0;
    }

    Receipt serverBuy_Implementation(int item) {
        if (item == 13) {
            throw new IllegalStateException("the database password is hunter2");
        }
        gold -= item;
        return new Receipt(item, getWorld().spawn(Trader.class));
    }

    @Server(reliable = true)
    abstract CompletionStage<String> serverLookUp();

    @SuppressWarnings("UnusedMethod") // Generated code calls it.
    private CompletableFuture<String> serverLookUp_Implementation() {
        lookups.add(new CompletableFuture<>());
        return lookups.get(lookups.size() - 1);
    }

    @Server(reliable = true, maxPerSecond = 1)
    abstract CompletableFuture<Void> serverRetire(boolean really);

    void serverRetire_Implementation(boolean really) {
        if (really) {
            gold = 0;
            destroy();
        }
    }

    @Client(reliable = true)
    abstract CompletableFuture<Integer> clientCount();

    @SuppressWarnings("UnusedMethod") // Generated code calls it.
    private int clientCount_Implementation() {
        return gold;
    }

    @Client(reliable = true)
    abstract CompletableFuture<String> clientName(String answer);

    String clientName_Implementation(String answer) {
        return answer;
    }

    @Server(predicted = true)
    abstract void serverStep();

    void serverStep_Implementation() {
        steps++;
    }

    @Server(reliable = true)
    abstract void serverTell(int number);

    void serverTell_Implementation(int number) {
        heard.add(number);
    }

    @Client(reliable = true)
    abstract void clientTell(int number);

    void clientTell_Implementation(int number) {
        heard.add(number);
    }

    @Client(reliable = true, background = true)
    abstract void clientFile(int number, byte[] bytes);

    void clientFile_Implementation(int number, byte[] bytes) {
        heard.add(number);
        file = bytes;
    }

    @NetMulticast(reliable = true, background = true)
    abstract void multicastFile(byte[] bytes);

    void multicastFile_Implementation(byte[] bytes) {
        file = bytes;
    }

    @Server(reliable = true, background = true)
    abstract void serverFile(int number, byte[] bytes);

    void serverFile_Implementation(int number, byte[] bytes) {
        heard.add(number);
        file = bytes;
    }

    @Server(reliable = true, background = true)
    abstract CompletableFuture<byte[]> serverFetch(int size);

    byte[] serverFetch_Implementation(int size) {
        return noise(size);
    }

    @Client(reliable = true, background = true)
    abstract CompletableFuture<Void> clientStore(byte[] bytes);

    void clientStore_Implementation(byte[] bytes) {
        file = bytes;
    }

    static byte[] noise(int size) {
        byte[] bytes = new byte[size];
        new SplittableRandom(size).nextBytes(bytes);
        return bytes;
    }

    static Trader of(NetWorld client) {
        return client.getLocalPlayerController().getPawn(Trader.class);
    }

    /** Returns the message of a future that has failed. */
    static String failureOf(CompletionStage<?> result) {
        assertThat(result).isCompletedExceptionally();
        Throwable failure =
                result.handle((value, thrown) -> thrown).toCompletableFuture().join();
        assertThat(failure).isInstanceOf(NetCallException.class).hasNoCause();
        return failure.getMessage();
    }
}
