package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.Actor;
import dev.onrep.NetRole;
import dev.onrep.NetWorld;
import dev.onrep.Pawn;
import dev.onrep.PlayerController;
import dev.onrep.annotations.Condition;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.Server;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What owners, controllers and view targets do to relevancy. */
final class OwnerRelevancyTest extends InEverySetting {
    @NetClass
    static class Vault extends Pawn {
        @Replicated(condition = Condition.OWNER_ONLY)
        int secret;
    }

    @NetClass
    static class Lurker extends Actor {
        boolean shows;

        @Override
        protected boolean isNetRelevantFor(PlayerController viewer) {
            return shows;
        }
    }

    @NetClass
    abstract static class Cart extends Pawn {
        @Replicated(condition = Condition.OWNER_ONLY)
        int fuel;

        @Server(reliable = true)
        abstract void serverDrive();

        void serverDrive_Implementation() {
            fuel++;
        }
    }

    private NetWorld ada;
    private NetWorld ben;

    @BeforeEach
    void joinTwo() {
        start(EMPTY);
        ada = join();
        ben = join();
    }

    private Vault deferringTo(Actor owner) {
        return server.spawn(Vault.class, vault -> {
            vault.setOwner(owner);
            vault.setNetUseOwnerRelevancy(true);
        });
    }

    private Vault privateTo(NetWorld client) {
        return server.spawn(Vault.class, vault -> {
            vault.setOwner(session.controllerOf(client));
            vault.setOnlyRelevantToOwner(true);
        });
    }

    @Test
    void secretStaysHiddenWhenThePlayerWhoGuardedItLeaves() {
        Vault direct = deferringTo(session.controllerOf(ada));
        Vault indirect = deferringTo(privateTo(ada));
        session.settle();
        ada.close();
        session.settle();
        assertThat(direct.getOwner()).isNull();
        assertThat(session.replicaOf(direct, ben)).isNull();
        assertThat(session.replicaOf(indirect, ben)).isNull();
        assertThat(join().getActors(Vault.class)).isEmpty();
    }

    @Test
    void secretStaysWithThoseWhoSawItUntilTheGameSaysOtherwise() {
        Vault bag = privateTo(ada);
        Vault item = deferringTo(bag);
        session.settle();
        bag.destroy();
        session.settle();
        assertThat(session.replicaOf(item, ada)).isNotNull();
        assertThat(session.replicaOf(item, ben)).isNull();
        assertThat(server.explain(item, session.controllerOf(ben))).contains("setOwner");

        item.setOwner(null);
        session.settle();
        assertThat(session.replicaOf(item, ben)).isNotNull();
    }

    @Test
    void secretThatAnOverrideGuardedStaysHidden() {
        Lurker lurker = server.spawn(Lurker.class);
        Vault item = deferringTo(lurker);
        lurker.destroy();
        session.settle();
        assertThat(session.replicaOf(item, ben)).isNull();
    }

    @Test
    void whatDeferredToAPublicOwnerStaysPublic() {
        Vault holder = server.spawn(Vault.class);
        Vault item = deferringTo(holder);
        holder.destroy();
        session.settle();
        NetWorld late = join();
        session.settle();
        assertThat(session.replicaOf(item, late)).isNotNull();
    }

    @Test
    void longChainFollowsItsRootToANewOwner() {
        Vault root = privateTo(ada);
        Vault leaf = root;
        for (int i = 0; i < 10_000; i++) {
            leaf = deferringTo(leaf);
        }
        root.setOwner(session.controllerOf(ben));
        assertThat(leaf.getNetConnection()).isSameAs(session.controllerOf(ben).getNetConnection());
        session.tickUntil(() -> ben.getActors(Vault.class).size() == 10_001);
        assertThat(ada.getActors(Vault.class)).isEmpty();
    }

    @Test
    void forcingAnUpdateAsksAnOverrideInThatTick() {
        stopLosing();
        for (Consumer<Actor> nudge : List.<Consumer<Actor>>of(Actor::forceNetUpdate, Actor::flushNetDormancy)) {
            Lurker lurker = server.spawn(Lurker.class);
            Vault follower = deferringTo(lurker);
            session.tick(20);
            lurker.shows = true;
            nudge.accept(lurker);
            session.tick(1);
            assertThat(session.replicaOf(lurker, ada)).isNotNull();
            assertThat(session.replicaOf(follower, ada)).isNotNull();
        }
    }

    @Test
    void possessedPawnBelongsToItsPlayerWhoeverOwnsIt() {
        Cart cart = server.spawn(Cart.class);
        session.controllerOf(ada).possess(cart);
        cart.setOwner(privateTo(ben));
        session.settle();
        session.replicaOf(cart, ada).serverDrive();
        session.settle();
        assertThat(session.replicaOf(cart, ada).fuel).isOne();
        assertThat(session.replicaOf(cart, ada).getLocalRole()).isEqualTo(NetRole.AUTONOMOUS_PROXY);
        assertThat(session.replicaOf(cart, ben).fuel).isZero();
        assertThat(session.replicaOf(cart, ben).getNetConnection()).isNull();
    }

    @Test
    void spectatorHoldsAHiddenViewTargetButNoneOfItsSecrets() {
        Vault target = privateTo(ada);
        target.secret = 5;
        Vault pocket = deferringTo(target);
        session.controllerOf(ben).setViewTarget(target);
        session.settle();
        assertThat(ben.getLocalPlayerController().getViewTarget()).isNotNull().isSameAs(session.replicaOf(target, ben));
        assertThat(session.replicaOf(target, ben).secret).isZero();
        assertThat(session.replicaOf(pocket, ben)).isNull();

        session.controllerOf(ben).setViewTarget(null);
        session.settle();
        assertThat(session.replicaOf(target, ben)).isNull();
    }

    @Test
    void spectatorHoldsAViewTargetThatAnOverrideHides() {
        Lurker lurker = server.spawn(Lurker.class);
        session.controllerOf(ben).setViewTarget(lurker);
        session.settle();
        assertThat(session.replicaOf(lurker, ben)).isNotNull();
        assertThat(session.replicaOf(lurker, ada)).isNull();
    }
}
