package dev.onrep.simulation;

import dev.onrep.Actor;
import dev.onrep.PlayerController;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Replicated;
import java.util.List;

/** An actor that is built with two components, and gains and loses more. Each of its states has a number. */
@NetClass
class Machine extends Actor {
    final Gear first = addComponentByClass(Gear.class, gear -> gear.serial = -1);
    final Gear second = addComponentByClass(Gear.class, gear -> gear.serial = -2);

    @Replicated
    int version;

    @Replicated(visibleIf = "shows")
    double secret;

    /** Predicted. */
    @Replicated
    int turns;

    /** A bit for each group of players that may see the secrets. */
    int allies;

    /** The latest version that this replica has been seen in. */
    int seen;

    boolean isPrivate;
    Runnable onCrank;

    boolean shows(PlayerController viewer) {
        return Secrets.isIn(allies, Guest.numberOf(viewer));
    }

    @Override
    protected void beginPlay() {
        Violation.unless(
                gears().stream().allMatch(gear -> gear.begun == 1), 6, this, "began play before its components");
    }

    List<Gear> gears() {
        return getComponentsByClass(Gear.class);
    }

    /** What every client sees of a version. */
    Object state() {
        return gears().stream()
                .map(gear -> List.of(gear.serial, gear.teeth, List.copyOf(gear.log)))
                .toList();
    }

    /** What a player must end up with beside that. */
    Object rest(boolean owns, boolean allied) {
        return List.of(
                turns,
                allied ? secret : 0,
                gears().stream()
                        .map(gear -> List.of(
                                gear.turns,
                                owns ? gear.wear : 0,
                                allied ? gear.secret : 0,
                                gear.drives == null || gear.drives.isDestroyed() ? 0 : gear.drives.serial))
                        .toList());
    }
}
