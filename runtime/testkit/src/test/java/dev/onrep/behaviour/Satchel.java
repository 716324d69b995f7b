package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.Actor;
import dev.onrep.ListChanges;
import dev.onrep.MapChanges;
import dev.onrep.SetChanges;
import dev.onrep.annotations.MaxLength;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Quantized;
import dev.onrep.annotations.ReplicatedUsing;
import dev.onrep.annotations.Server;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Collections whose callbacks take their changes, on the server too, and keep what they were told. */
@NetClass
abstract class Satchel extends Actor {
    /** It has no {@code equals}. */
    static final class Stack {
        int count;

        static Stack of(int count) {
            Stack stack = new Stack();
            stack.count = count;
            return stack;
        }

        @Override
        public String toString() {
            return "x" + count;
        }
    }

    @ReplicatedUsing(value = "onRepNumbers", onServer = true)
    @MaxLength(100_000)
    List<Integer> numbers = new ArrayList<>();

    @ReplicatedUsing(value = "onRepStacks", onServer = true)
    final List<Stack> stacks = new ArrayList<>();

    @ReplicatedUsing(value = "onRepTags", onServer = true)
    final Set<String> tags = new LinkedHashSet<>(Set.of("new"));

    @ReplicatedUsing(value = "onRepMarks", onServer = true)
    @Quantized(0.5)
    final Set<Float> marks = new LinkedHashSet<>();

    @ReplicatedUsing(value = "onRepPockets", onServer = true)
    final Map<String, Stack> pockets = new LinkedHashMap<>();

    @ReplicatedUsing(value = "onRepParty", onServer = true)
    final List<Actor> party = new ArrayList<>();

    @ReplicatedUsing(value = "onRepRivals", onServer = true)
    final Set<Actor> rivals = new LinkedHashSet<>();

    @ReplicatedUsing(value = "onRepDebts", onServer = true)
    final Map<Actor, Integer> debts = new LinkedHashMap<>();

    /** {@link #numbers}, as its edits alone have built it. */
    final List<Integer> rebuilt = new ArrayList<>();

    final List<ListChanges.Edit<Stack>> stackEdits = new ArrayList<>();
    final List<ListChanges.Edit<Actor>> partyEdits = new ArrayList<>();
    final List<SetChanges<Actor>> rivalChanges = new ArrayList<>();
    final List<MapChanges<Actor, Integer>> debtChanges = new ArrayList<>();
    Consumer<Satchel> effect = satchel -> {};
    Runnable afterNumbers = () -> {};
    private final List<String> heard = new ArrayList<>();

    /** Returns what the callbacks were told since it was last asked. */
    List<String> heard() {
        List<String> news = List.copyOf(heard);
        heard.clear();
        return news;
    }

    void onRepNumbers(ListChanges<Integer> changes) {
        for (ListChanges.Edit<Integer> edit : changes.edits()) {
            switch (edit.kind()) {
                case ADDED -> rebuilt.add(edit.index(), edit.value());
                case REMOVED -> assertThat(rebuilt.remove(edit.index())).isEqualTo(edit.value());
                case CHANGED ->
                    assertThat(rebuilt.set(edit.index(), edit.value())).isEqualTo(edit.previous());
            }
        }
        assertThat(rebuilt).isEqualTo(numbers == null ? List.of() : numbers);
        note(changes);
        afterNumbers.run();
    }

    void onRepStacks(ListChanges<Stack> changes) {
        stackEdits.addAll(changes.edits());
        note(changes);
    }

    void onRepTags(SetChanges<String> changes) {
        heard.add(changes.toString());
    }

    void onRepMarks(SetChanges<Float> changes) {
        heard.add(changes.toString());
    }

    void onRepPockets(MapChanges<String, Stack> changes) {
        changes.added().forEach((key, stack) -> assertThat(stack).isSameAs(pockets.get(key)));
        heard.add(changes.toString());
    }

    void onRepParty(ListChanges<Actor> changes) {
        partyEdits.addAll(changes.edits());
    }

    void onRepRivals(SetChanges<Actor> changes) {
        rivalChanges.add(changes);
    }

    void onRepDebts(MapChanges<Actor, Integer> changes) {
        debtChanges.add(changes);
    }

    @Server(reliable = true, predicted = true)
    abstract void act();

    void act_Implementation() {
        effect.accept(this);
    }

    private void note(ListChanges<?> changes) {
        for (ListChanges.Edit<?> edit : changes.edits()) {
            heard.add(edit.kind() + " " + edit.value() + " at " + edit.index()
                    + (edit.previous() == null ? "" : ", was " + edit.previous()));
        }
    }
}
