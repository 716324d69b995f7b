package dev.onrep.simulation;

import dev.onrep.Actor;
import dev.onrep.PlayerController;
import dev.onrep.Vec3;

/** What is relevant to one player's controller, worked out from the documented rules. */
final class Sight {
    final int player;
    final PlayerController controller;
    final int firstTick;

    private Vec3 eye = new Vec3(0, 0, 0);

    Sight(PlayerController controller, int firstTick) {
        this.controller = controller;
        this.firstTick = firstTick;
        player = Guest.numberOf(controller);
    }

    static int ownerOf(Actor actor) {
        for (Actor each = actor; each != null; each = each.getOwner()) {
            if (each instanceof PlayerController owner) {
                return Guest.numberOf(owner);
            }
        }
        return Guest.NOBODY;
    }

    void look() {
        Actor from = controller.getViewTarget();
        if (from != null) {
            eye = from.getLocation();
        }
    }

    boolean sees(Actor actor, boolean distanceCounts) {
        return !(actor instanceof Piece piece && piece.rules.silent) && allows(actor, distanceCounts);
    }

    /** One that defers to its owner goes by the owner's rules, whether or not the owner replicates. */
    private boolean allows(Actor actor, boolean distanceCounts) {
        if (!(actor instanceof Piece piece)) {
            return actor == controller;
        }
        Rules rules = piece.rules;
        if (piece instanceof ShyPiece && rules.hidesFrom(player)) {
            return false;
        } else if (rules.always || ownerOf(piece) == player) {
            return true;
        } else if (rules.defers && piece.getOwner() != null) {
            return allows(piece.getOwner(), distanceCounts);
        }
        Vec3 at = piece.getLocation();
        double dx = at.x() - eye.x();
        double dy = at.y() - eye.y();
        double dz = at.z() - eye.z();
        return !rules.ownerOnly && (!distanceCounts || Math.sqrt(dx * dx + dy * dy + dz * dz) <= rules.cullDistance);
    }
}
