package dev.onrep.samples.arena.rules;

import dev.onrep.Pawn;
import dev.onrep.annotations.Condition;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.ReplicatedUsing;
import dev.onrep.annotations.Server;

/** A player's or a bot's body. One predicted call moves it and fires its gun. */
@NetClass
public abstract class Fighter extends Pawn {
    public static final float RADIUS = 0.55f;
    public static final int FULL_HEALTH = 100;
    public static final int FULL_AMMO = 24;
    static final float STEP = 1f / 30;

    private static final float SPEED = 7.5f;
    private static final float DASH_SPEED = 22;
    private static final int DASH_STEPS = 5;
    private static final int DASH_CYCLE = 50;
    private static final int RELOAD_STEPS = 7;
    private static final int SCROUNGE_STEPS = 30;
    private static final int NUDGES = 4;

    @ReplicatedUsing(value = "onRepHealth", onServer = true)
    int health = FULL_HEALTH;

    /** The owner predicts it and the others receive it, so its callback gives everyone one flash for each shot. */
    @ReplicatedUsing(value = "onRepShots", onServer = true)
    int shots;

    // All that a step reads and writes replicates, so that it rolls back. Only the owner needs these.
    @Replicated(condition = Condition.OWNER_ONLY)
    int ammo = FULL_AMMO / 2;

    @Replicated(condition = Condition.OWNER_ONLY)
    int reload;

    @Replicated(condition = Condition.OWNER_ONLY)
    int dash;

    private float sinceHit = 9;
    private float sinceShot = 9;

    Fighter() {
        setNetCullDistance(Arenas.CULL_DISTANCE);
    }

    /** The rate leaves room for a clock that runs a little fast, and stops a client that steps faster to run faster. */
    @Server(predicted = true, maxPerSecond = 32)
    abstract void serverStep(Intent intent);

    void serverStep_Implementation(Intent intent) {
        setRotation(0, intent.aim(), 0);
        move(intent);
        reload = Math.max(0, reload - 1);
        if (reload == 0 && ammo == 0) {
            ammo = 1;
            reload = SCROUNGE_STEPS;
        } else if (reload == 0 && intent.fire()) {
            ammo--;
            shots++;
            reload = RELOAD_STEPS;
            if (hasAuthority()) {
                getWorld().spawn(Bolt.class, bolt -> bolt.leave(this));
            }
        }
    }

    private void move(Intent intent) {
        float length = (float) Math.sqrt(intent.right() * intent.right() + intent.up() * intent.up());
        dash = dash == 0 && intent.dash() && length > 0 ? DASH_CYCLE : Math.max(0, dash - 1);
        float nudge = (dash > DASH_CYCLE - DASH_STEPS ? DASH_SPEED : SPEED) * STEP / NUDGES / Math.max(1, length);
        Maze maze = Arenas.mazeOf(getWorld());
        float x = getLocation().x();
        float y = getLocation().y();
        // One axis at a time, so that a fighter slides along a wall.
        for (int i = 0; i < NUDGES; i++) {
            x += maze.blocks(x + nudge * intent.right(), y, RADIUS) ? 0 : nudge * intent.right();
            y += maze.blocks(x, y + nudge * intent.up(), RADIUS) ? 0 : nudge * intent.up();
        }
        setLocation(x, y, 0);
    }

    @Override
    protected void tick(float seconds) {
        sinceHit += seconds;
        sinceShot += seconds;
    }

    void onRepHealth(int previous) {
        sinceHit = health < previous ? 0 : sinceHit;
    }

    void onRepShots() {
        sinceShot = 0;
    }

    public int health() {
        return health;
    }

    public int ammo() {
        return ammo;
    }

    /** {@return from 0 to 1, how near the next dash is} */
    public float dashCharge() {
        return 1 - (float) dash / DASH_CYCLE;
    }

    public float secondsSinceHit() {
        return sinceHit;
    }

    public float secondsSinceShot() {
        return sinceShot;
    }

    public int colour() {
        Score score = getPlayerState(Score.class);
        return score == null ? 0 : score.colour;
    }
}
