package dev.onrep.internal.client;

import dev.onrep.internal.base.Features;
import dev.onrep.wire.BitReader;
import java.util.List;
import java.util.function.Consumer;

/** The client's seam of components: it learns which of them come and go. */
public interface ComponentNews {
    /** {@return those that later updates go through, of so many that an actor's state lists} It has these listed for that state. */
    default List<Replica> readList(BitReader in, int count, Replica actor, KnownClasses classes, TickNews news) {
        throw Features.missing(ComponentNews.class);
    }

    /** Finds the built components of an actor that the server has destroyed, and has them removed now or with the news. */
    default void findDestroyed(Replica actor, TickNews news, Consumer<TickNews.Removal> removeNow) {}
}
