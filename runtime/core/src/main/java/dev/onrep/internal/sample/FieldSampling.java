package dev.onrep.internal.sample;

import dev.onrep.NetFault;
import dev.onrep.internal.collection.Differ;
import dev.onrep.internal.schema.BuiltIn;
import dev.onrep.internal.schema.Field;
import dev.onrep.internal.state.ChangeDetector;
import dev.onrep.internal.world.WorldContext;
import dev.onrep.spi.DirtyMask;
import dev.onrep.wire.EncodedValue;
import dev.onrep.wire.Encoder;
import dev.onrep.wire.References;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares the rows of a page with their objects, and logs the changes that are in view. */
final class FieldSampling implements ChangeDetector.Listener, References {
    /** Those with a field that names a predicted spawn. Its id will change, which no comparison notices. */
    final Set<Sampled> namingLocals = new LinkedHashSet<>();

    private final WorldContext context;
    private final SampleLog log;
    private final PlaceSampling places;
    private final ChangeDetector detector;
    private final Differ differ;
    private final long[] masks = new long[Long.SIZE];

    @SuppressWarnings("NullAway.Init") // Both are set before each comparison.
    private SamplePage page;

    private int row;
    private boolean hasMoved;

    FieldSampling(WorldContext context, SampleLog log, PlaceSampling places) {
        this.context = context;
        this.log = log;
        this.places = places;
        detector = new ChangeDetector(this, context.limits);
        differ = new Differ(new Encoder(context.actors, context.limits.nesting(), context.limits.stateBytes()));
    }

    void sample(SamplePage next) {
        page = next;
        long forced = page.forced;
        long scanned = page.awake & ~forced;
        long dirty = scanned == 0 ? 0 : page.scanner.scan(scanned, masks, differ);
        page.forced = 0;
        for (long left = forced | dirty | page.mobile; left != 0; left &= left - 1) {
            row = Long.numberOfTrailingZeros(left);
            long bit = 1L << row;
            Sampled member = page.members[row];
            long mask = (forced & bit) != 0 ? DirtyMask.UNKNOWN : (dirty & bit) != 0 ? masks[row] : 0;
            hasMoved = false;
            detector.takeNumbers(page.values, row, mask, this);
            if (mask < 0) {
                detector.compare(member.core.object(), page.values, row, false, true, this);
                int destroyed = page.layout.destroyedField();
                member.endedComponents = destroyed < 0 ? 0 : page.values.packed(row, destroyed);
            }
            if (((forced | page.mobile) & bit) != 0 && member.root == member) {
                page.mobile =
                        SamplePage.with(page.mobile, row, places.sample(member, (page.awake & bit) != 0, hasMoved));
            }
            member.isInitial &= (forced & bit) == 0;
        }
    }

    @Override
    public boolean skips(Field field) {
        if (field.index() < BuiltIn.COUNT) {
            return true;
        }
        int component = field.table().builtComponent();
        if (component < 0 && field.isPublic()) {
            return false;
        }
        Sampled member = page.members[row];
        if (component >= 0 && hasEnded(member, component)) {
            return true;
        }
        return !context.isClient
                && !Onlooker.sees(
                        field, member.isInitial, member.switchedOff == null || !member.switchedOff.get(field.index()));
    }

    /** A destroyed component's last state is logged only if it was in view then. The mask of destroyed components is compared before their fields. */
    private boolean hasEnded(Sampled member, int component) {
        long ended = member.isInitial ? page.values.packed(row, page.layout.destroyedField()) : member.endedComponents;
        return (ended >>> component & 1) != 0;
    }

    @Override
    public void changed(Field field, long previousPacked, @Nullable EncodedValue previous) {
        int index = field.index();
        hasMoved |= page.layout.isMovement(index);
        if (page.layout.scalar(index) != null) {
            log.add(SampleLog.Kind.NUMBER, page.members[row], index, page.values.packed(row, index), null);
        } else {
            log.add(SampleLog.Kind.VALUE, page.members[row], index, 0, page.values.encoded(row, index));
        }
    }

    @Override
    public void edited(Field field, EncodedValue previous, EncodedValue edited) {
        hasMoved |= page.layout.isMovement(field.index());
        log.add(SampleLog.Kind.EDITED, page.members[row], field.index(), 0, edited);
    }

    @Override
    public void failed(Field field, Throwable cause) {
        context.faults.reportError(field.label(), NetFault.Kind.NOT_ENCODABLE, "cannot be encoded", cause);
    }

    @Override
    public long idOf(Object actor) {
        long id = context.actors.idOf(actor);
        if (id < 0) {
            namingLocals.add(page.members[row]);
        }
        return id;
    }

    @Override
    public @Nullable Object resolve(long id) {
        return context.actors.resolve(id);
    }
}
