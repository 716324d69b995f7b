package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onrep.Actor;
import dev.onrep.ConnectionState;
import dev.onrep.DisconnectReason;
import dev.onrep.EndPlayReason;
import dev.onrep.NetWorld;
import dev.onrep.WorldListener;
import dev.onrep.spi.module.WorldModule;
import dev.onrep.transport.ServerTransport;
import dev.onrep.transport.TransportListener;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
final class ThreadTest {
    private final Patchbay.End transport = new Patchbay.End();
    private final List<Thread> endedOn = new ArrayList<>();
    private final NetWorld world = NetWorld.builder()
            .level(InEverySetting.EMPTY)
            .service(Journal.class, new Journal())
            .listener(new WorldListener() {
                @Override
                public void actorEndedPlay(Actor actor, EndPlayReason reason) {
                    endedOn.add(Thread.currentThread());
                }
            })
            .dedicatedServer(transport);

    private Thread runInBackground() throws Exception {
        Thread loop = new Thread(() -> world.run(100), "loop");
        loop.start();
        assertThat(CompletableFuture.supplyAsync(Thread::currentThread, world::execute)
                        .get())
                .isSameAs(loop);
        return loop;
    }

    @Test
    void closeFromAnotherThreadEndsTheLoopWhichRunsTheHooks() throws Exception {
        Thread loop = runInBackground();

        world.close();
        loop.join();

        assertThat(transport.closed).isTrue();
        assertThat(endedOn).isNotEmpty().containsOnly(loop);
        assertThatThrownBy(() -> world.execute(() -> {})).isInstanceOf(RejectedExecutionException.class);
    }

    @Test
    void interruptClosesARunningWorld() throws Exception {
        Thread loop = runInBackground();

        loop.interrupt();
        loop.join();

        assertThat(world.getConnectionState()).isEqualTo(ConnectionState.CLOSED);
    }

    @Test
    void callFromTheWrongThreadThrowsWithTheCure() throws Exception {
        Beacon beacon = world.spawn(Beacon.class);
        Thread loop = runInBackground();

        for (Runnable misuse : List.<Runnable>of(
                () -> world.spawn(Beacon.class),
                beacon::destroy,
                () -> beacon.multicastCall(1),
                () -> beacon.setOwner(null),
                () -> beacon.setLocation(0, 0, 0),
                () -> world.getActors(Actor.class),
                () -> world.serverTravel("empty"))) {
            assertThatThrownBy(misuse::run).hasMessageContainingAll("ticks on loop", "world.execute");
        }
        world.close();
        loop.join();
    }

    @Test
    void closeFromAnotherThreadWaitsForTheNextTickOfAWorldTickedByHand() throws Exception {
        world.tick(0);
        CompletableFuture<Integer> endedBeforeReturn = new CompletableFuture<>();
        Thread closer = new Thread(() -> {
            world.close();
            endedBeforeReturn.complete(endedOn.size());
        });
        closer.start();
        while (closer.isAlive() && closer.getState() != Thread.State.TIMED_WAITING) {
            Thread.onSpinWait();
        }

        world.tick(0);

        assertThat(endedBeforeReturn.get()).isPositive().isEqualTo(endedOn.size());
        assertThat(endedOn).containsOnly(Thread.currentThread());
    }

    @Test
    void closeFromAnotherThreadClosesTheNetworkIfNoTickComesAndLeavesTheHooksToALaterOne() throws Exception {
        world.tick(0);
        Thread closer = new Thread(world::close);
        closer.start();
        closer.join();
        assertThat(transport.closed).isTrue();
        assertThat(endedOn).isEmpty();

        world.tick(0);

        assertThat(endedOn).isNotEmpty().containsOnly(Thread.currentThread());
    }

    @Test
    void closeRunsTheHooksItselfIfTheTickingThreadEndsWhileItWaits() throws Exception {
        Thread closer = Thread.currentThread();
        AtomicBoolean ticked = new AtomicBoolean();
        new Thread(() -> {
                    world.tick(0);
                    ticked.set(true);
                    while (closer.getState() != Thread.State.TIMED_WAITING) {
                        Thread.onSpinWait();
                    }
                })
                .start();
        while (!ticked.get()) {
            Thread.onSpinWait();
        }

        world.close();

        assertThat(endedOn).isNotEmpty().containsOnly(closer);
    }

    @Test
    void interruptThatClosesAWorldDoesNotReachItsHooks() {
        List<Boolean> interrupted = new ArrayList<>();
        NetWorld saving = NetWorld.builder()
                .level(InEverySetting.EMPTY)
                .listener(new WorldListener() {
                    @Override
                    public void actorEndedPlay(Actor actor, EndPlayReason reason) {
                        interrupted.add(Thread.currentThread().isInterrupted());
                    }
                })
                .standalone();

        Thread.currentThread().interrupt();
        saving.run(30);

        assertThat(Thread.interrupted()).isTrue();
        assertThat(interrupted).isNotEmpty().containsOnly(false);
    }

    @Test
    void playersAreLoggedOutEvenIfTheTransportThrowsAsItCloses() {
        ServerTransport failing = new ServerTransport() {
            @Override
            public void poll(TransportListener listener) {}

            @Override
            public void flush() {
                throw new IllegalStateException("flush");
            }

            @Override
            public void close() {
                throw new IllegalStateException("close");
            }
        };
        NetWorld host = NetWorld.builder()
                .level(HeroMode.LEVEL)
                .service(Journal.class, new Journal())
                .listenServer(failing);

        assertThatThrownBy(host::close).isInstanceOf(IllegalStateException.class);

        assertThat(Journal.take(host)).containsOnlyOnce("logout whole host");
    }

    /** A game with the manual's shutdown hook, whose loop ends the process between two ticks. */
    static final class Exiting {
        private Exiting() {}

        public static void main(String[] args) {
            NetWorld world = NetWorld.builder()
                    .level(HeroMode.LEVEL)
                    .service(Journal.class, new Journal())
                    .standalone();
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                world.close();
                System.out.println(Journal.take(world));
            }));
            world.tick(0);
            System.exit(0);
        }
    }

    @Test
    void shutdownHookLogsOutWhenTheTickingThreadItselfExits() throws Exception {
        Process game = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Exiting.class.getName())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(game.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .containsOnlyOnce("logout whole host");
        assertThat(game.waitFor()).isZero();
    }

    @Test
    void tasksAreBoundedAndRunInOrder() {
        List<Integer> ran = new ArrayList<>();
        IntStream.range(0, 65_536).forEach(i -> world.execute(() -> ran.add(i)));

        assertThatThrownBy(() -> world.execute(() -> {})).hasMessageContaining("over the limit of 65536");
        world.tick(0);
        assertThat(ran).hasSize(65_536).isSorted();
    }

    @Test
    void tickInsideATickIsRefusedAndWhatOnErrorThrowsComesOutOfTheTick() {
        NetWorld strict = NetWorld.builder()
                .level(InEverySetting.EMPTY)
                .onError(error -> {
                    throw new AssertionError(error.getMessage());
                })
                .standalone();
        strict.execute(() -> strict.tick(0));

        assertThatThrownBy(() -> strict.tick(0))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("already in a tick");
    }

    @Test
    void missingModuleNamesItsOwnCure() {
        assertThatThrownBy(() -> world.getService(WorldModule.class))
                .hasMessageContaining("with(...)")
                .hasMessageNotContaining("service(...)");
    }

    @Test
    void missingServiceNamesTheCure() {
        assertThatThrownBy(() -> world.getService(Random.class))
                .hasMessageContainingAll("java.util.Random", "service(...)");
    }

    @Test
    void closeFromAnotherThreadIsNeverLostWhileTheWorldTicks() throws Exception {
        for (int i = 0; i < 300; i++) {
            NetWorld busy = NetWorld.builder().level(InEverySetting.EMPTY).standalone();
            Thread loop = new Thread(() -> {
                while (busy.getConnectionState() != ConnectionState.CLOSED) {
                    busy.tick(0.01f);
                }
            });
            loop.start();
            CompletableFuture.runAsync(() -> {}, busy::execute).get();
            busy.close();
            loop.join();
            assertThat(busy.getDisconnect().orElseThrow().reason()).isEqualTo(DisconnectReason.CLOSED);
        }
    }

    @Test
    void disconnectFromAnotherThreadEndsTheLoop() throws Exception {
        Thread loop = runInBackground();
        world.disconnect();
        loop.join();
        assertThat(transport.closed).isTrue();
        assertThat(endedOn).isNotEmpty().containsOnly(loop);
    }
}
