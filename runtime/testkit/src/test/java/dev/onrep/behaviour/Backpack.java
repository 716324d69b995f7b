package dev.onrep.behaviour;

import dev.onrep.ActorComponent;
import dev.onrep.ListChanges;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.ReplicatedUsing;
import java.util.ArrayList;
import java.util.List;

/** The manual's example of a list's changes. */
@NetClass
public class Backpack extends ActorComponent {
    @ReplicatedUsing(value = "onRepItems", onServer = true)
    final List<String> items = new ArrayList<>();

    final List<String> rows = new ArrayList<>();

    void onRepItems(ListChanges<String> changes) {
        for (ListChanges.Edit<String> edit : changes.edits()) {
            switch (edit.kind()) {
                case ADDED -> rows.add(edit.index(), "* " + edit.value());
                case REMOVED -> rows.remove(edit.index());
                case CHANGED -> rows.set(edit.index(), "* " + edit.value());
            }
        }
    }
}
