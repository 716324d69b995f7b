package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.utils.BooleanArray;
import com.badlogic.gdx.utils.ByteArray;
import com.badlogic.gdx.utils.CharArray;
import com.badlogic.gdx.utils.FloatArray;
import com.badlogic.gdx.utils.IntArray;
import com.badlogic.gdx.utils.LongArray;
import com.badlogic.gdx.utils.ShortArray;
import com.badlogic.gdx.utils.StringBuilder;
import dev.onrep.Actor;
import dev.onrep.NetWorld;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Range;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.Server;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Of libGDX's containers, only the slots in use travel. */
final class SpareCapacityTest extends InEverySetting {
    static final class Dice extends IntArray {
        boolean locked;
    }

    record Others(
            BooleanArray booleans,
            ByteArray bytes,
            CharArray chars,
            ShortArray shorts,
            LongArray longs,
            FloatArray floats,
            StringBuilder text) {}

    @NetClass
    abstract static class Table extends Actor {
        @Replicated
        final IntArray cards = new IntArray();

        @Replicated
        @Range(min = 1, max = 6)
        Dice dice = new Dice();

        @Replicated
        Others others;

        @Server(reliable = true)
        abstract void serverPlay(IntArray played);

        void serverPlay_Implementation(IntArray played) {
            cards.addAll(played.items);
        }
    }

    private Table table;
    private Table replica;

    @BeforeEach
    void spawn() {
        start(EMPTY);
        NetWorld ada = join();
        table = spawnFor(ada, Table.class);
        replica = session.replicaOf(table, ada);
    }

    @Test
    void clearedNumbersStayOnTheServer() {
        table.cards.addAll(11, 12, 13);
        table.cards.clear();
        table.cards.add(5);
        session.assertConverged();
        assertThat(replica.cards.items).containsExactly(5);
        assertThat(replica.cards).isEqualTo(table.cards);

        table.cards.clear();
        session.assertConverged();
        assertThat(replica.cards.items).isEmpty();
        assertThat(replica.cards.size).isZero();
    }

    @Test
    void clearedNumbersStayWithTheCaller() {
        IntArray played = IntArray.with(1, 2, 3);
        played.pop();
        replica.serverPlay(played);
        session.settle();

        assertThat(table.cards.toArray()).containsExactly(1, 2);
    }

    @Test
    void rangeBoundsTheElementsOfASubclassAndNotTheirCount() {
        table.dice.addAll(1, 2, 3, 4, 5, 6, 6, 6, 6);
        table.dice.pop();
        table.dice.locked = true;
        session.assertConverged();

        assertThat(replica.dice.items).containsExactly(1, 2, 3, 4, 5, 6, 6, 6);
        assertThat(replica.dice.size).isEqualTo(8);
        assertThat(replica.dice.locked).isTrue();
        assertThat(server.getFaults()).isEmpty();
    }

    @Test
    void everyOtherPlainContainerIsCutToo() {
        Others sent = new Others(
                BooleanArray.with(true, true),
                ByteArray.with((byte) 1, (byte) 2),
                CharArray.with('a', 'b'),
                ShortArray.with((short) 1, (short) 2),
                LongArray.with(1, 2),
                FloatArray.with(1, 2),
                new StringBuilder("a secret"));
        sent.booleans().pop();
        sent.bytes().pop();
        sent.chars().pop();
        sent.shorts().pop();
        sent.longs().pop();
        sent.floats().pop();
        sent.text().setLength(1);
        table.others = sent;
        session.assertConverged();

        Others got = replica.others;
        assertThat(got).isEqualTo(sent);
        assertThat(got.booleans().items).hasSize(1);
        assertThat(got.bytes().items).hasSize(1);
        assertThat(got.chars().items).hasSize(1);
        assertThat(got.shorts().items).hasSize(1);
        assertThat(got.longs().items).hasSize(1);
        assertThat(got.floats().items).hasSize(1);
        assertThat(got.text().chars).containsExactly('a');
    }
}
