package dev.onrep.samples.chat;

import dev.onrep.GameMode;
import dev.onrep.LoginRequest;
import dev.onrep.NetMode;
import dev.onrep.PlayerController;
import dev.onrep.annotations.NetClass;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.HashSet;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lets people in by name and password, and tells the room who comes and goes. */
@NetClass
final class ChatMode extends GameMode {
    private static final int NAME_LENGTH = 24;

    /** Taken at preLogin, so that two people who are both still connecting cannot get the same name. */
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

    @Override
    protected Optional<String> preLogin(LoginRequest request) {
        String password = getWorld().getService(Room.class).password();
        String given = Objects.requireNonNullElse(request.getOption("password"), "");
        if (!password.isEmpty()
                && !MessageDigest.isEqual(
                        given.getBytes(StandardCharsets.UTF_8), password.getBytes(StandardCharsets.UTF_8))) {
            return Optional.of(given.isEmpty() ? "This room needs a --password." : "The password is wrong.");
        }
        String name = request.getOption("name");
        return faultOf(name)
                .or(() -> names.add(key(name)) ? Optional.empty() : Optional.of("The name " + name + " is taken."));
    }

    @Override
    protected void postLogin(PlayerController player) {
        // The host does not pass through preLogin.
        names.add(key(player.getOption("name")));
        announce("* " + ((Chatter) player).name() + " joined");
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
