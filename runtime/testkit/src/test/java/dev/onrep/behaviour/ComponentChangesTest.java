package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.Actor;
import dev.onrep.NetWorld;
import dev.onrep.SetChanges;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.ReplicatedUsing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The changes of collections in components, and of collections of components. */
final class ComponentChangesTest extends InEverySetting {
    @NetClass
    static class Mule extends Actor {
        final Backpack left = addComponentByClass(Backpack.class);
        final Backpack right = addComponentByClass(Backpack.class);

        @ReplicatedUsing(value = "onRepOpen", onServer = true)
        final Set<Backpack> open = new LinkedHashSet<>();

        final List<Backpack> shown = new ArrayList<>();

        void onRepOpen(SetChanges<Backpack> changes) {
            shown.removeAll(changes.removed());
            shown.addAll(changes.added());
        }
    }

    private NetWorld ada;
    private Mule mule;

    @BeforeEach
    void spawnAMule() {
        start(EMPTY);
        ada = join();
        mule = spawnFor(ada, Mule.class);
    }

    @Test
    void eachComponentIsToldOfItsOwnList() {
        Backpack added = mule.addComponentByClass(Backpack.class, pack -> pack.items.add("map"));
        mule.left.items.addAll(List.of("rope", "lamp", "oil"));
        mule.right.items.add("tent");
        session.settle();
        mule.left.items.remove("rope");
        mule.left.items.set(1, "wick");
        added.items.add(0, "pen");
        session.settle();

        for (Mule side : List.of(mule, session.replicaOf(mule, ada))) {
            assertThat(side.getComponentsByClass(Backpack.class))
                    .extracting(pack -> String.join(" ", pack.rows))
                    .containsExactly("* lamp * wick", "* tent", "* pen * map");
        }
    }

    @Test
    void aComponentThatIsDestroyedLeavesASet() {
        Mule replica = session.replicaOf(mule, ada);
        Backpack added = mule.addComponentByClass(Backpack.class);
        mule.open.addAll(List.of(mule.left, mule.right, added));
        session.settle();
        assertThat(replica.shown).hasSize(3).hasSameElementsAs(replica.getComponentsByClass(Backpack.class));

        added.destroyComponent();
        mule.left.destroyComponent();
        session.settle();
        assertThat(replica.shown).containsExactly(replica.right);

        mule.open.removeIf(Backpack::isDestroyed);
        session.settle();
        assertThat(mule.shown).containsExactly(mule.right);
    }

    @Test
    void theManualShowsTheBackpack() throws IOException {
        String source = Files.readString(Path.of("src/test/java/dev/onrep/behaviour/Backpack.java"));

        assertThat(Files.readString(Path.of("../../docs/guides/rpcs.md")))
                .contains(source.substring(source.indexOf("@NetClass")));
    }
}
