package dev.onrep.quic;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ReadTimingTest {
    private static final long MILLI = 1_000_000;

    private final ReadTiming timing = new ReadTiming(0);
    private long now;

    @Test
    void restsAreLongOnlyWhileThePollIsFarOff() {
        poll(100, 33);

        assertThat(rest(6, 2, 1)).isEqualTo(27);
        assertThat(rest(6, 2, 22)).isEqualTo(6);
        assertThat(rest(6, 2, 29)).isEqualTo(Limits.SHORT_REST_MILLIS);
        assertThat(rest(6, 2, 5000)).isEqualTo(Limits.SHORT_REST_MILLIS);
    }

    @Test
    void oneLongFrameDoesNotLengthenTheRests() {
        poll(100, 4);
        poll(1, 2000);

        assertThat(rest(6, 2, 0)).isEqualTo(Limits.SHORT_REST_MILLIS);
    }

    @Test
    void heavyTrafficIsReadSoonerAndSilenceIsWaitedFor() {
        poll(100, 33);

        assertThat(rest(64, 2, 1)).isEqualTo(4);
        assertThat(rest(256, 2, 1)).isZero();
        assertThat(rest(0, 2, 1)).isZero();
    }

    private void poll(int times, long intervalMillis) {
        for (int i = 0; i < times; i++) {
            now += intervalMillis * MILLI;
            timing.polled(now);
        }
    }

    private long rest(int packets, long gatheredMillis, long millisAfterPoll) {
        return timing.restAfter(packets, gatheredMillis, now + millisAfterPoll * MILLI);
    }
}
