package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.NetWorld;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class ResultTest extends InEverySetting {
    private final List<Throwable> errors = new ArrayList<>();
    private NetWorld client;
    private Trader original;
    private Trader replica;

    @BeforeEach
    void joinWithATrader() {
        start(Gate.LEVEL, builder -> builder.onError(errors::add));
        client = join(builder -> builder.onError(errors::add));
        session.settle();
        original = session.controllerOf(client).getPawn(Trader.class);
        replica = Trader.of(client);
    }

    private <T> CompletableFuture<T> await(CompletionStage<T> result) {
        session.tickUntil(result.toCompletableFuture()::isDone);
        return result.toCompletableFuture();
    }

    @Test
    void resultComesAfterTheStateAndWithTheActorsThatItNames() {
        original.setNetUpdateFrequency(0.2f);
        for (int bought = 1; bought <= 30; bought++) {
            assertThat(await(replica.serverBuy(1)
                            .thenApply(receipt ->
                                    List.of(replica.gold, receipt.parcel().getWorld()))))
                    .isCompletedWithValue(List.of(100 - bought, client));
        }
    }

    @Test
    void stageFromAnotherThreadCompletesTheFutureOnTheTickingThread() throws InterruptedException {
        CompletionStage<String> result = replica.serverLookUp()
                .thenApply(text -> text + replica.gold + Thread.currentThread().getName());
        session.settle();
        original.gold = 7;
        Thread service = new Thread(() -> original.lookups.get(0).complete("gold "));
        service.start();
        service.join();

        assertThat(await(result))
                .isCompletedWithValue("gold 7" + Thread.currentThread().getName());
    }

    @Test
    void resultOutlivesItsActorAndItsLevel() {
        CompletionStage<String> late = replica.serverLookUp();
        CompletionStage<String> later = replica.serverLookUp();
        assertThat(await(replica.serverRetire(true).thenApply(nothing -> replica.gold)))
                .isCompletedWithValue(0);
        original.lookups.get(0).complete("late");
        assertThat(await(late)).isCompletedWithValue("late");

        server.serverTravel("gate");
        session.tick(1);
        original.lookups.get(1).complete("later");
        assertThat(await(later)).isCompletedWithValue("later");
    }

    @Test
    void throwFailsTheFutureAndKeepsItsTextOnTheServer() {
        CompletionStage<String> stage = replica.serverLookUp();
        CompletableFuture<Trader.Receipt> thrown = await(replica.serverBuy(13));
        original.lookups.get(0).completeExceptionally(new IllegalStateException("hunter2"));

        assertThat(List.of(Trader.failureOf(thrown), Trader.failureOf(await(stage))))
                .allMatch(message -> message.contains("threw") && !message.contains("hunter2"));
        assertThat(errors).hasSize(2).allMatch(error -> error.getMessage().contains("hunter2"));
    }

    @Test
    void eachDropFailsTheFutureWithItsCause() {
        List<CompletableFuture<Void>> flood =
                Stream.generate(() -> replica.serverRetire(false)).limit(30).toList();
        assertThat(Trader.failureOf(await(flood.get(29)))).contains("rate");

        Trader stall = spawnFor(client, Trader.class);
        Trader copy = session.replicaOf(stall, client);
        stall.setOwner(null);
        assertThat(Trader.failureOf(await(copy.serverBuy(1)))).contains("did not own");
        session.settle();
        assertThat(Trader.failureOf(copy.serverBuy(1))).contains("does not own");

        original.destroy();
        assertThat(Trader.failureOf(await(replica.serverBuy(1)))).contains("gone");
        session.settle();
        assertThat(Trader.failureOf(replica.serverBuy(1))).contains("ended play");
    }

    @Test
    void invalidCallFailsItsFutureAndThoseThatWait() {
        CompletionStage<String> waiting = replica.serverLookUp();

        assertThat(Trader.failureOf(await(replica.serverBuy(-1)))).contains("failed validation");
        assertThat(Trader.failureOf(await(waiting))).contains("closed");
    }

    @Test
    void serverAsksAClient() {
        original.gold = 5;
        assertThat(await(original.clientCount())).isCompletedWithValue(5);
        assertThat(Trader.failureOf(await(original.clientName(null)))).contains("threw");
        assertThat(errors).singleElement().asString().contains("Trader.clientName cannot return this result");

        Trader hidden = server.spawn(Trader.class, fresh -> fresh.setReplicates(false));
        hidden.setOwner(original);
        assertThat(Trader.failureOf(await(hidden.clientCount()))).contains("does not hold");

        CompletableFuture<Integer> lost = original.clientCount();
        session.drop(client);
        assertThat(Trader.failureOf(await(lost))).contains("closed");
    }

    @Test
    void localCallIsAnsweredAtOnceOrFailsWhenTheWorldCloses() {
        assertThat(original.serverBuy(2).getNow(null).item()).isEqualTo(2);
        assertThat(Trader.failureOf(original.serverBuy(-1))).contains("failed validation");
        CompletionStage<String> local = original.serverLookUp();
        CompletionStage<String> remote = replica.serverLookUp();

        session.close();
        assertThat(Trader.failureOf(local)).contains("closed");
        assertThat(Trader.failureOf(remote)).contains("closed");
    }

    @Test
    void callsThatWaitHaveALimit() {
        for (int i = 0; i < 1024; i++) {
            assertThat(replica.serverLookUp()).isNotDone();
        }

        assertThat(Trader.failureOf(replica.serverLookUp())).contains("over the limit of 1024");
        session.settle();
        assertThat(original.lookups).hasSize(1024);
    }

    @Test
    void stageThatItsActorNeverCompletedFailsAfterTheTimeout() {
        CompletionStage<String> remote = replica.serverLookUp();
        CompletionStage<String> local = original.serverLookUp();
        session.tick(20 * 30);
        original.destroy();
        session.tick(14 * 30);
        assertThat(remote).isNotDone();

        assertThat(List.of(Trader.failureOf(await(remote)), Trader.failureOf(await(local))))
                .allMatch(message -> message.contains("gone"));
    }
}
