package dev.onrep.internal.server.change;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.base.IndexSet;
import dev.onrep.internal.base.LongMap;
import dev.onrep.internal.schema.ClassLayout;
import dev.onrep.internal.world.NetCore;
import dev.onrep.wire.WireType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All actors of a level, by id and by slot. Each has a row in a {@link Page} of its class. */
public final class ActorTable {
    /** The actors that end play in this round. They keep their rows until the round is over. */
    public final List<TrackedActor> leaving = new ArrayList<>();

    /** Those of them that some client may have to be told of. Each client goes through these. */
    public final List<TrackedActor> destroyed = new ArrayList<>();

    /** A placed actor that has ended, with the first protocol that has its class. */
    public record EndedPlacement(long id, int since) {}

    /** The placed actors that ended in earlier rounds, which a client that joins will have built. */
    public final List<EndedPlacement> endedPlacements = new ArrayList<>();

    /** The classes that clients are likely to be sent, or have been. */
    private final Set<ClassLayout> usedClasses = new HashSet<>();

    private int newest = WireType.FIRST_PROTOCOL;

    /** The slots of the actors that have, or have had, a field with a {@code visibleIf} method. */
    public final IndexSet withVisibleIf = new IndexSet();

    final List<TrackedActor> destroyedComponents = new ArrayList<>();

    Page[] pages = {};

    /** The pages that may have an awake actor. */
    final IndexSet awakePages = new IndexSet();

    private record ClassPages(int classNumber, ArrayDeque<Page> withRoom) {}

    private final Map<ClassLayout, ClassPages> byClass = new HashMap<>();
    private final LongMap<TrackedActor> byId = new LongMap<>();
    private int pageCount;

    /** {@return an actor or an added component} */
    public @Nullable TrackedActor withId(long id) {
        return byId.get(id);
    }

    public TrackedActor at(int slot) {
        return pageOf(slot).actors[Page.rowOf(slot)];
    }

    public Page pageOf(int slot) {
        return pages[slot >>> Page.ROW_BITS];
    }

    /** {@return the first protocol that has all of every class that the level has had} */
    public int newest() {
        return newest;
    }

    public Set<ClassLayout> usedClasses() {
        return Collections.unmodifiableSet(usedClasses);
    }

    /** Notes the classes of an actor and of its added components as ones that clients need. */
    void noteUsed(TrackedActor actor) {
        if (!actor.page.isUsed) {
            actor.page.isUsed = true;
            usedClasses.add(actor.layout);
        }
        for (int i = 0; i < actor.components().size(); i++) {
            noteUsed(actor.components().get(i));
        }
    }

    /** Gives a row to an actor, or to a component that has been added to one. */
    TrackedActor add(NetCore core, @Nullable TrackedActor root) {
        ClassPages own =
                byClass.computeIfAbsent(core.layout(), layout -> new ClassPages(byClass.size(), new ArrayDeque<>()));
        if (own.withRoom().isEmpty()) {
            pages = pageCount == pages.length ? Arrays.copyOf(pages, 2 * pageCount + 1) : pages;
            pages[pageCount] = new Page(
                    core.layout(),
                    own.classNumber(),
                    pageCount * Page.ROWS,
                    root == null && core.type.hasPreReplication,
                    root != null);
            own.withRoom().add(pages[pageCount++]);
            newest = Math.max(newest, core.layout().newest());
        }
        Page page = own.withRoom().element();
        TrackedActor actor = page.add(core, root);
        if (page.isFull()) {
            own.withRoom().remove();
        }
        byId.put(core.id, actor);

        return actor;
    }

    void remove(TrackedActor holder) {
        if (holder.page.isFull()) {
            requireNonNull(byClass.get(holder.layout)).withRoom().add(holder.page);
        }
        byId.remove(holder.id);
        holder.page.freeRow(holder.row());
    }

    /** Lists a leaving actor among the {@link #destroyed} once a client knows of it. */
    void listIfKnown(TrackedActor actor) {
        if (actor.leaving && !actor.listedAsDestroyed && (actor.channels > 0 || actor.isKnownToAll())) {
            actor.listedAsDestroyed = true;
            destroyed.add(actor);
        }
    }

    /** Frees the rows of what has ended play, now that its last state has been sent. */
    void removeDestroyed() {
        for (int i = 0; i < destroyedComponents.size(); i++) {
            TrackedActor member = destroyedComponents.get(i);
            AddedComponents added = requireNonNull(member.root.added);
            added.members.remove(member);
            member.root.page.noteMembers(member.root.row(), added);
            remove(member);
        }
        for (int i = 0; i < leaving.size(); i++) {
            TrackedActor actor = leaving.get(i);
            if (actor.isKnownToAll()) {
                endedPlacements.add(new EndedPlacement(actor.id, actor.layout.since()));
            }
            actor.components().forEach(this::remove);
            withVisibleIf.clear(actor.slot);
            remove(actor);
        }
        destroyedComponents.clear();
        leaving.clear();
        destroyed.clear();
    }
}
