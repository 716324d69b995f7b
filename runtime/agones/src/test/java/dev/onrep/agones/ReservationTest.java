package dev.onrep.agones;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.NetWorld;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
final class ReservationTest extends HostedServer {
    @BeforeEach
    void becomeReady() {
        attach();
        agones.setReservationTimeout(Duration.ofHours(1));
        tickUntil(() -> sidecar.state.equals("Ready"));
    }

    @Test
    void reservedSeatsHoldAndThoseWhoComeAreNotCountedTwice() {
        sidecar.allocate(2);
        assertCountSettlesAt(2);
        NetWorld ada = session.join();
        session.join();
        assertCountSettlesAt(2);
        assertThat(sidecar.count("PATCH /v1beta1/counters/players")).isZero();

        session.join();
        assertCountSettlesAt(3);
        ada.close();
        assertCountSettlesAt(2);
    }

    @Test
    void seatsThatNobodyTakesAreFreed() {
        sidecar.allocate(3);
        session.join();
        assertCountSettlesAt(3);

        agones.setReservationTimeout(Duration.ofMillis(1));

        assertCountSettlesAt(1);
    }

    @Test
    void playerWhoComesAsAnotherGoesTakesUpTheReservation() {
        NetWorld ada = session.join();
        assertCountSettlesAt(1);
        sidecar.allocate(1);
        holdTheNextRound();

        ada.close();
        session.join();
        sidecar.gate.countDown();

        assertCountSettlesAt(1);
    }

    @Test
    void travelTakesUpNoReservation() {
        session.join();
        assertCountSettlesAt(1);
        sidecar.allocate(2);
        assertCountSettlesAt(3);

        session.server().serverTravel("arena");
        session.tick(30);

        assertCountSettlesAt(3);
    }

    @Test
    void allocationThatCrossesAChangeIsKept() {
        sidecar.beforeCounterChange = () -> sidecar.allocate(4);

        session.join();

        assertCountSettlesAt(5);
    }

    @Test
    void allocationThatFillsTheCounterFirstIsKept() {
        sidecar.beforeCounterChange = () -> sidecar.allocate(16);

        session.join();

        assertCountSettlesAt(16);
    }

    @Test
    void changeThatIsOnlyQueuedIsSentOnce() {
        sidecar.appliesChanges = false;
        session.join();
        rounds(5);
        sidecar.allocate(2);
        rounds(5);

        sidecar.appliesChanges = true;

        assertCountSettlesAt(3);
        assertThat(sidecar.count("PATCH /v1beta1/counters/players")).isOne();
    }

    @Test
    void changeThatARestartForgotIsSentAgain() {
        sidecar.appliesChanges = false;
        session.join();
        tickUntil(() -> !sidecar.queued.isEmpty());

        sidecar.restart();
        sidecar.appliesChanges = true;

        assertCountSettlesAt(1);
    }

    @Test
    void lostAnswerCostsNoReservation() {
        NetWorld ada = session.join();
        assertCountSettlesAt(1);
        sidecar.allocate(2);
        sidecar.losesCounterAnswers = true;

        ada.close();

        assertCountSettlesAt(2);
    }

    @Test
    void matchmakerCanGiveBackReservedSeatsButNotTakenOnes() {
        sidecar.allocate(4);
        session.join();
        assertCountSettlesAt(4);

        sidecar.allocate(-2);
        assertCountSettlesAt(2);
        sidecar.allocate(-2);
        assertCountSettlesAt(1);
    }

    private void holdTheNextRound() {
        CountDownLatch gate = new CountDownLatch(1);
        sidecar.gate = gate;
        tickUntil(() -> sidecar.held == gate);
    }

    private void assertCountSettlesAt(long count) {
        session.tick(5);
        rounds(5);
        assertThat(sidecar.players).isEqualTo(count);
    }
}
