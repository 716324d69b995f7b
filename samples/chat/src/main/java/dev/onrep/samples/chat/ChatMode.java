package dev.onrep.samples.chat;

import dev.onrep.Admission;
import dev.onrep.GameMode;
import dev.onrep.LoginRequest;
import dev.onrep.NetMode;
import dev.onrep.PlayerController;
import dev.onrep.annotations.NetClass;
import java.util.HashSet;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Lets people in by name and password, and tells the room who comes and goes. */
@NetClass
final class ChatMode extends GameMode {
    private static final int NAME_LENGTH = 24;

    /** Taken on admission, so that two people who are both still connecting cannot get the same name. */
    private final Set<String> names = new HashSet<>();

    ChatMode() {
        setPlayerControllerClass(Chatter.class);
    }

    static Optional<String> faultOf(@Nullable String name) {
        if (name == null || name.isEmpty() || name.codePointCount(0, name.length()) > NAME_LENGTH) {
            return Optional.of("A name has 1 to " + NAME_LENGTH + " characters.");
        }
        return Screen.plain(name).matches("(?U)\\S+")
                ? Optional.empty()
                : Optional.of("A name has no spaces or control characters.");
    }

    /** The password is checked on another thread, and the name back on the world's own. */
    @Override
    protected CompletionStage<Admission> preLoginAsync(LoginRequest request) {
        String given = Objects.requireNonNullElse(request.getOption("password"), "");
        String refusal = given.isEmpty() ? "This room needs a --password." : "The password is wrong.";
        return getWorld()
                .getService(Room.class)
                .opensTo(given)
                .thenApplyAsync(
                        opens -> opens ? takeName(request.getOption("name")) : Admission.refuse(refusal),
                        getWorld()::execute);
    }

    private Admission takeName(@Nullable String name) {
        return faultOf(name)
                .map(Admission::refuse)
                .orElseGet(() -> names.add(key(name))
                        ? Admission.accept()
                        : Admission.refuse("The name " + name + " is taken."));
    }

    @Override
    protected void postLogin(PlayerController player) {
        // The host does not pass through preLoginAsync.
        names.add(key(player.getOption("name")));
        announce("* " + ((Chatter) player).name() + " joined");
    }

    @Override
    protected void notifyConnectionInterrupted(PlayerController player) {
        announce("* " + ((Chatter) player).name() + " lost the connection");
    }

    @Override
    protected void notifyConnectionRestored(PlayerController player) {
        announce("* " + ((Chatter) player).name() + " is back");
    }

    @Override
    protected void logout(PlayerController player) {
        names.remove(key(player.getOption("name")));
        announce("* " + ((Chatter) player).name() + " left");
    }

    @Override
    protected void notifyPendingConnectionLost(LoginRequest request) {
        names.remove(key(request.getOption("name")));
    }

    void announce(String line) {
        getWorld().getActors(Chatter.class).stream()
                .filter(Chatter::isPresent)
                .forEach(chatter -> chatter.clientShow(line));
        if (getNetMode() == NetMode.DEDICATED_SERVER) {
            getWorld().getService(Screen.class).show(line);
        }
    }

    private static String key(@Nullable String name) {
        return String.valueOf(name).toLowerCase(Locale.ROOT);
    }
}
