package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.Actor;
import dev.onrep.ConnectionState;
import dev.onrep.PlayerController;
import dev.onrep.annotations.Client;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Range;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.Server;
import dev.onrep.wire.BitWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A client that skips the generated stubs. */
final class UntrustedClientTest {
    private static final int CLIENT_PAY = 0;
    private static final int SERVER_GIVE = 1;
    private static final int SERVER_MOVE = 2;
    private static final int SERVER_PLAN = 3;
    private static final int SERVER_RANK = 4;

    private final Patchbay bay = new Patchbay(InEverySetting.EMPTY, builder -> {});
    private final Patchbay.Guest ada = bay.join();
    private final RawClient raw = new RawClient(bay);

    record Step(Step next) {}

    @NetClass
    abstract static class Rover extends Actor {
        @Replicated
        float x;

        @Client(reliable = true)
        abstract void clientPay();

        void clientPay_Implementation() {
            Journal.note(this, "paid");
        }

        @Server(reliable = true)
        abstract void serverGive(Rover gift);

        void serverGive_Implementation(Rover gift) {
            Journal.note(this, "given " + gift);
        }

        @Server(reliable = true)
        abstract void serverMove(float to);

        void serverMove_Implementation(float to) {
            x = to;
        }

        @Server(reliable = true)
        abstract void serverPlan(long[] stops, @Nullable Step route);

        void serverPlan_Implementation(long[] stops, Step route) {
            Journal.note(this, "planned");
        }

        @Server(reliable = true)
        abstract void serverRank(@Range(min = 0, max = 4) int stars, Set<Long> tags);

        void serverRank_Implementation(int stars, Set<Long> tags) {
            Journal.note(this, "ranked " + tags.size());
        }
    }

    private Rover ownRover() {
        PlayerController controller = raw.play();
        Rover rover = bay.server.spawn(Rover.class, created -> created.setOwner(controller));
        bay.tick(2);
        return rover;
    }

    private static Consumer<BitWriter> aFloat(float value) {
        return out -> out.writeBits(Float.floatToIntBits(value), 32);
    }

    private static Consumer<BitWriter> present(long countOrId) {
        return out -> {
            out.writeBoolean(true);
            out.writeVar(countOrId);
        };
    }

    private void assertThrownOut(String... words) {
        assertThat(raw.goodbye()).startsWith("INVALID_CALL").contains(words);
        assertThat(Journal.take(bay.server)).isEmpty();
    }

    @AfterEach
    void theHonestPlayerCarriesOn() {
        bay.tick(2);
        assertThat(ada.world().getConnectionState()).isEqualTo(ConnectionState.PLAYING);
        assertThat(ada.world().getActors(Rover.class)).allMatch(rover -> Float.isFinite(rover.x));
        bay.close();
    }

    @Test
    void callRunsOnItsOwnActorAndNotOnAnothers() {
        Rover adas = bay.server.spawn(
                Rover.class,
                created -> created.setOwner(
                        bay.server.getActors(PlayerController.class).get(0)));
        Rover own = ownRover();

        raw.call(own, SERVER_MOVE, aFloat(1));
        raw.call(adas, SERVER_MOVE, aFloat(1));

        assertThat(List.of(own.x, adas.x)).containsExactly(1f, 0f);
        assertThat(bay.server.getFaults()).singleElement().asString().contains("connection 2", "does not own");
    }

    @Test
    void callInTheWrongDirectionCloses() {
        raw.call(ownRover(), CLIENT_PAY, out -> {});
        assertThrownOut("Rover.clientPay", "@Server");
    }

    @Test
    void methodThatDoesNotExistCloses() {
        raw.call(ownRover(), 5, out -> {});
        assertThrownOut("no RPC number 5");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void callBeforeTheLoginIsCompleteCloses(boolean loading) {
        if (loading) {
            raw.login();
        }
        raw.call(bay.server.spawn(Rover.class), SERVER_MOVE, aFloat(1));
        assertThrownOut("before the login");
    }

    @Test
    void secondLoginCloses() {
        raw.play();
        raw.login();
        assertThrownOut("twice");
    }

    @Test
    void ackOfWhatWasNeverSentCloses() {
        raw.play();
        raw.acknowledge(0);
        assertThat(raw.goodbye()).isEmpty();

        raw.acknowledge(500);
        assertThrownOut("never sent");
    }

    @Test
    void actorThatTheClientDoesNotHoldArrivesAsNull() {
        Rover shown = bay.server.spawn(Rover.class);
        Rover hidden = bay.server.spawn(Rover.class, created -> created.setOnlyRelevantToOwner(true));
        Rover own = ownRover();

        raw.call(own, SERVER_GIVE, present(RawClient.idOf(shown)));
        raw.call(own, SERVER_GIVE, present(RawClient.idOf(hidden)));
        raw.call(own, SERVER_GIVE, present(RawClient.idOf(bay.server.getGameMode())));

        assertThat(Journal.take(bay.server)).containsExactly("given " + shown, "given null", "given null");
    }

    @Test
    void actorOfAnotherClassCloses() {
        raw.call(ownRover(), SERVER_GIVE, present(RawClient.idOf(bay.server.getGameState())));
        assertThrownOut("not a Rover");
    }

    @Test
    void frameThatNamesAClassClosesBeforeTheNameIsRead() {
        raw.play();
        List<String> requested = new ArrayList<>();
        ClassLoader usual = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(new ClassLoader(usual) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                requested.add(name);
                return super.loadClass(name, resolve);
            }
        });
        try {
            raw.message(RawClient.FRAME, out -> {
                out.writeBits(0, 32);
                out.writeBits(1, 3);
                out.writeVar(0);
                out.writeVar(99);
                out.writeSmall(0);
                out.writeString("game.Trap");
            });
        } finally {
            Thread.currentThread().setContextClassLoader(usual);
        }

        assertThrownOut("only a server sends FRAME");
        assertThat(requested).doesNotContain("game.Trap");
    }

    @ParameterizedTest
    @ValueSource(floats = {Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY})
    void numberThatIsNotFiniteClosesBeforeTheImplementation(float value) {
        Rover rover = ownRover();
        raw.call(rover, SERVER_MOVE, aFloat(value));

        assertThrownOut("Rover.serverMove", "not a finite number");
        assertThat(rover.x).isZero();
    }

    @ParameterizedTest
    @ValueSource(longs = {1000, Integer.MAX_VALUE, -1, Long.MIN_VALUE})
    void hugeOrNegativeLengthClosesBeforeAnythingIsAllocated(long length) {
        raw.call(ownRover(), SERVER_PLAN, present(length));
        assertThrownOut("declares a length of " + Long.toUnsignedString(length));
    }

    @Test
    void nullThatIsNotAllowedCloses() {
        raw.call(ownRover(), SERVER_PLAN, out -> out.writeBits(0, 2));
        assertThrownOut("null is not allowed");
    }

    @Test
    void numberOutsideItsRangeCloses() {
        raw.call(ownRover(), SERVER_RANK, out -> present(0).accept(stars(out, 5)));
        assertThrownOut("5 is outside the range 0 to 4");
    }

    private static BitWriter stars(BitWriter out, int count) {
        out.writeBits(count, 3);
        return out;
    }

    @Test
    void nestingIsAllowedUpToTheLimit() {
        Rover rover = ownRover();
        IntFunction<Consumer<BitWriter>> route =
                depth -> present(0).andThen(out -> out.writeBits((1L << depth) - 1, depth + 1));

        raw.call(rover, SERVER_PLAN, route.apply(32));
        assertThat(Journal.take(bay.server)).containsExactly("planned");

        raw.call(rover, SERVER_PLAN, route.apply(33));
        assertThrownOut("33 deep, over the limit of 32");
    }

    @Test
    void keysThatShareAHashCodeAreAllowedUpToTheLimit() {
        Rover rover = ownRover();
        IntFunction<Consumer<BitWriter>> tags = count -> out -> {
            present(count).accept(stars(out, 0));
            for (long i = 0; i < count; i++) {
                out.writeBoolean(true);
                out.writeSignedVar((i << 32) | i);
            }
        };

        raw.call(rover, SERVER_RANK, tags.apply(256));
        assertThat(Journal.take(bay.server)).containsExactly("ranked 256");

        raw.call(rover, SERVER_RANK, tags.apply(257));
        assertThrownOut("257 keys share a hash code, over the limit of 256");
    }

    @Test
    void callOverTheSizeLimitCloses() {
        raw.call(ownRover(), SERVER_PLAN, out -> out.writeBytes(new byte[65_537], 0, 65_537));
        assertThrownOut("65537 bytes, over the limit of 65536");
    }

    @Test
    void messageThatOnlyDeclaresAHugeLengthCloses() {
        raw.stream(new byte[] {-1, -1, -1, -1, 7});
        assertThrownOut("over the limit of 65600");
    }

    @Test
    void segmentsAreKeptOnlyWithinTheWindow() {
        raw.segmentAhead(255, new byte[1000]);
        bay.tick(2);
        assertThat(raw.goodbye()).isEmpty();

        raw.segmentAhead(256, new byte[1000]);
        bay.tick(2);
        assertThrownOut("256 ahead of the stream, over the limit of 255");
    }

    @Test
    void clientThatKeepsTalkingButNeverLoadsLosesItsSeat() {
        raw.login();
        for (int i = 0; i < 59 * 15; i++) {
            raw.acknowledge(0);
        }
        assertThat(raw.goodbye()).isEmpty();

        for (int i = 0; i < 2 * 15; i++) {
            raw.acknowledge(0);
        }
        assertThat(raw.goodbye()).contains("TIMED_OUT", "Loading the level took", "over the limit of 60.00 s");
    }
}
