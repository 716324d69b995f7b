package game;

import dev.onrep.Actor;
import dev.onrep.RepChangedPropertyTracker;
import dev.onrep.annotations.Condition;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Quantized;
import dev.onrep.annotations.Replicated;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import library.Exhibit;
import library.Mood;

@NetClass
final class Chest extends Actor implements Exhibit {
    @Replicated private final List<Item> items = new ArrayList<>();
    @Replicated Map<Mood, int[]> odds = new HashMap<>();
    @Replicated @Quantized(0.5) final Point place = new Point();
    @Replicated Lock lock = new Lock.Open();
    @Replicated(condition = Condition.CUSTOM) int secret;

    @Override
    public void tick(float seconds) {
        if (hasAuthority() && items.isEmpty()) {
            items.add(new Item("gem", 3));
            odds.put(Mood.ANGRY, new int[] {1, 6});
            place.x = 1.4f;
            place.y = -2;
            lock = new Lock.Code(451, "books");
            secret = 7;
        }
    }

    @Override
    public void preReplication(RepChangedPropertyTracker tracker) {
        tracker.setCustomIsActiveOverride("secret", false);
    }

    @Override
    public String show() {
        return "chest: " + items.stream().map(item -> item.count() + " " + item.name()).toList()
                + ", odds " + Arrays.toString(odds.get(Mood.ANGRY))
                + ", at " + place.x + " " + place.y
                + (lock instanceof Lock.Code code ? ", code " + code.digits() + " " + code.hint() : ", open")
                + ", secret " + secret;
    }
}
