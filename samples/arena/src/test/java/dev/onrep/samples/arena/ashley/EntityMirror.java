package dev.onrep.samples.arena.ashley;

import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import dev.onrep.Actor;
import dev.onrep.ActorComponent;
import dev.onrep.EndPlayReason;
import dev.onrep.WorldListener;
import java.util.IdentityHashMap;

final class EntityMirror implements WorldListener {
    record Body(Actor actor) implements Component {}

    record OnFire(Burning fire) implements Component {}

    private final Engine engine;
    private final IdentityHashMap<Actor, Entity> entities = new IdentityHashMap<>();

    EntityMirror(Engine engine) {
        this.engine = engine;
    }

    @Override
    public void actorBeganPlay(Actor actor) {
        Entity entity = new Entity().add(new Body(actor));
        entities.put(actor, entity);
        mirrorComponents(actor);
        engine.addEntity(entity);
    }

    @Override
    public void actorEndedPlay(Actor actor, EndPlayReason reason) {
        engine.removeEntity(entities.remove(actor));
    }

    @Override
    public void componentBeganPlay(ActorComponent component) {
        mirrorComponents(component.getOwner());
    }

    @Override
    public void componentEndedPlay(ActorComponent component, EndPlayReason reason) {
        mirrorComponents(component.getOwner());
    }

    private void mirrorComponents(Actor actor) {
        Entity entity = entities.get(actor);
        if (entity == null) {
            return; // The component comes or goes with its actor.
        }
        Burning fire = actor.findComponentByClass(Burning.class);
        if (fire == null) {
            entity.remove(OnFire.class);
        } else {
            entity.add(new OnFire(fire));
        }
    }
}
