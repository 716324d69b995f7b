package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.onrep.Actor;
import dev.onrep.Level;
import dev.onrep.NetWorld;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Replicated;
import dev.onrep.testkit.TestSession;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.api.Test;

final class CollectionCostTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    @NetClass
    static final class Terrain extends Actor {
        @Replicated
        int[] heights = new int[16_000];
    }

    @Test
    void changingOneElementAllocatesAFewCopiesOfTheFieldAndNothingPerElement() {
        try (TestSession session = TestSession.dedicated(Level.builder("hills").build())) {
            NetWorld client = session.join();
            Terrain terrain = session.server().spawn(Terrain.class);
            session.settle();

            long before = THREADS.getCurrentThreadAllocatedBytes();
            for (int i = 1; i <= 25; i++) {
                terrain.heights[i] = 1;
                session.tick(1);
            }
            long perChange = (THREADS.getCurrentThreadAllocatedBytes() - before) / 25;

            assertThat(session.replicaOf(terrain, client).heights).isEqualTo(terrain.heights);
            assertThat(perChange).isLessThan(3L * Integer.BYTES * terrain.heights.length);
        }
    }
}
