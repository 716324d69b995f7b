package dev.onrep.behaviour;

import dev.onrep.Controller;
import dev.onrep.Pawn;
import dev.onrep.annotations.NetClass;

/** A pawn that notes its roles at each step. */
@NetClass
class Hero extends Pawn {
    @Override
    protected void beginPlay() {
        Journal.note(this, "hero begins " + getLocalRole() + "/" + getRemoteRole());
    }

    @Override
    protected void possessedBy(Controller newController) {
        Journal.note(this, "possessed " + getLocalRole() + "/" + getRemoteRole());
    }

    @Override
    protected void onRepController() {
        Journal.note(this, "controlled " + isLocallyControlled() + " " + getLocalRole());
    }
}
