package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.badlogic.gdx.utils.IntArray;
import dev.onrep.Actor;
import dev.onrep.PlayerController;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Server;
import dev.onrep.testkit.TestSession;
import dev.onrep.wire.BitWriter;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What lies inside an argument is checked before the server's code sees it. */
@NullMarked
final class InsideArgumentsTest {
    private static final int SERVER_BUY = 0;
    private static final int SERVER_PICK = 1;

    record Order(String item, @Nullable String note) {}

    @NetClass
    abstract static class Shop extends Actor {
        @Server(reliable = true)
        abstract void serverBuy(List<Order> orders);

        void serverBuy_Implementation(List<Order> orders) {
            Journal.note(this, orders.toString());
        }

        @Server(reliable = true)
        abstract void serverPick(IntArray slots);

        void serverPick_Implementation(IntArray slots) {
            Journal.note(this, slots.toString());
        }
    }

    @Test
    void forbiddenNullThrowsAtTheCallerAndAnAllowedOneArrives() {
        try (TestSession session =
                TestSession.dedicated(InEverySetting.EMPTY, builder -> builder.service(Journal.class, new Journal()))) {
            var ada = session.join();
            Shop shop = session.server().spawn(Shop.class, created -> created.setOwner(session.controllerOf(ada)));
            session.settle();
            Shop replica = session.replicaOf(shop, ada);

            assertThatThrownBy(() -> replica.serverBuy(List.of(new Order(null, "a"))))
                    .hasMessageContainingAll("serverBuy", "null is not allowed", "@Nullable");
            replica.serverBuy(List.of(new Order("axe", null)));
            session.settle();

            assertThat(Journal.take(session.server())).containsExactly("[Order[item=axe, note=null]]");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void nullOrderOrItemFromAClientWithoutStubsClosesIt(boolean hasOrder) {
        assertRefused(SERVER_BUY, "null is not allowed", out -> {
            out.writeBoolean(true);
            out.writeVar(1);
            out.writeBoolean(hasOrder);
            out.writeBits(0, hasOrder ? 2 : 0);
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 1})
    void containerThatMisstatesItsSizeClosesIt(int size) {
        assertRefused(SERVER_PICK, "has a size of " + size + ", but holds 0", out -> {
            out.writeBits(0b11, 2);
            out.writeVar(0);
            out.writeBoolean(true);
            out.writeSignedVar(size);
        });
    }

    private static void assertRefused(int method, String words, Consumer<BitWriter> arguments) {
        Patchbay bay = new Patchbay(InEverySetting.EMPTY, builder -> {});
        try {
            RawClient raw = new RawClient(bay);
            PlayerController controller = raw.play();
            Shop shop = bay.server.spawn(Shop.class, created -> created.setOwner(controller));
            bay.tick(2);

            raw.call(shop, method, arguments);

            assertThat(raw.goodbye()).startsWith("INVALID_CALL").contains(words);
            assertThat(Journal.take(bay.server)).isEmpty();
        } finally {
            bay.close();
        }
    }
}
