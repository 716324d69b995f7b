package dev.onrep.samples.chat;

import dev.onrep.Level;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * Knows the server's password, which may be empty. It is a service, so it lives in no actor and cannot replicate. It keeps only a
 * hash, which is slow to work out on purpose, and so must not be on the ticking thread.
 */
final class Room {
    static final Level LEVEL = Level.builder("room").gameMode(ChatMode.class).build();
    static final Duration RECONNECT_WINDOW = Duration.ofSeconds(30);

    private static final int ITERATIONS = 20_000;

    private final Executor worker;
    private final byte[] salt = new SecureRandom().generateSeed(16);
    private final byte @Nullable [] hash;

    Room(String password) {
        this(password, Runnable::run);
    }

    Room(String password, Executor worker) {
        this.worker = worker;
        hash = password.isEmpty() ? null : hashOf(password);
    }

    CompletionStage<Boolean> opensTo(String password) {
        return CompletableFuture.supplyAsync(
                () -> hash == null || MessageDigest.isEqual(hash, hashOf(password)), worker);
    }

    private byte[] hashOf(String password) {
        try {
            return SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                    .generateSecret(new PBEKeySpec(password.toCharArray(), salt, ITERATIONS, 256))
                    .getEncoded();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
