package dev.onrep.behaviour;

import dev.onrep.Level;
import dev.onrep.NetWorld;
import dev.onrep.testkit.NetConditions;
import dev.onrep.testkit.TestSession;
import java.time.Duration;
import java.util.function.Consumer;

/** The servers and networks on which every rule must hold. */
enum Setting {
    DEDICATED(false, false),
    DEDICATED_LOSSY(false, true),
    LISTEN(true, false),
    LISTEN_LOSSY(true, true);

    static final NetConditions LOSSY = NetConditions.perfect()
            .withLoss(0.2)
            .withLatency(Duration.ofMillis(50))
            .withJitter(Duration.ofMillis(60))
            .withDuplication(0.1);

    final boolean listens;
    final boolean lossy;

    Setting(boolean listens, boolean lossy) {
        this.listens = listens;
        this.lossy = lossy;
    }

    TestSession open(Level level, Consumer<NetWorld.Builder> setUp) {
        TestSession session = listens ? TestSession.listen(level, setUp) : TestSession.dedicated(level, setUp);
        return session.seed(Long.getLong("seed", 7)).conditions(lossy ? LOSSY : NetConditions.perfect());
    }
}
