package dev.onrep.samples.arena.rules;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.onrep.NetWorld;
import dev.onrep.Vec3;
import dev.onrep.samples.arena.picture.Picture;
import dev.onrep.testkit.NetConditions;
import dev.onrep.testkit.TestSession;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
final class ArenaTest {
    private static final NetConditions BAD =
            NetConditions.perfect().withLatency(Duration.ofMillis(75)).withLoss(0.05);
    private static final Intent STILL = new Intent(0, 0, 0, false, false);
    private static final Intent RIGHT = new Intent(1, 0, 0, false, false);
    private static final Intent FIRE = new Intent(0, 0, 0, true, false);

    private final Map<String, Intent> hands = new HashMap<>();
    private final Set<String> lasers = new HashSet<>();
    private TestSession session;

    @AfterEach
    void close() {
        if (session != null) {
            session.close();
        }
    }

    @Test
    void rulesImportNothingOfTheRenderer() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("com.badlogic..", "..arena.view..")
                .check(new ClassFileImporter().importPackagesOf(Fighter.class));
    }

    @Test
    void whatTheWebPageSharesImportsNothingOfReplays() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("dev.onrep.replay..", "..arena.replays..")
                .check(new ClassFileImporter().importPackagesOf(Fighter.class, Picture.class));
    }

    @Test
    void ownFighterMovesAtOnceAndStopsAtAWallWithoutACorrection() {
        start(0, 100);
        NetWorld ada = join("Ada");
        Fighter own = ada.getLocalPlayerController().getPawn(Fighter.class);
        float from = own.getLocation().x();

        hands.put("Ada", new Intent(1, 0, 0, false, true));
        List<Float> path = new ArrayList<>();
        for (int tick = 0; tick < 90; tick++) {
            session.tick(1);
            path.add(own.getLocation().x());
        }

        assertThat(path.get(0)).isGreaterThan(from);
        assertThat(path).isSorted();
        assertThat(path.get(89)).isCloseTo(16 - Fighter.RADIUS, within(0.07f));
        session.assertConverged();
    }

    @Test
    void playerWhoLosesTheNetworkKeepsTheFighterAndTakesNoBlindStep() {
        start(0, 100);
        NetWorld ada = join("Ada");
        Fighter fighter = fighterOf(ada);
        Vec3 place = fighter.getLocation();
        session.conditions(ada, NetConditions.perfect().withLoss(1)).cut(ada);
        session.tick(2);
        hands.put("Ada", RIGHT);
        session.tick(300);
        assertThat(ada.isReconnecting()).isTrue();

        hands.clear();
        session.conditions(ada, BAD).tick(60);
        assertThat(ada.isReconnecting()).isFalse();
        assertThat(fighterOf(ada)).isSameAs(fighter);
        assertThat(fighter.getLocation()).isEqualTo(place);
    }

    @Test
    void laserHitsARunnerWhereItsShooterDrewItAndThenCoolsDown() {
        start(0, 100);
        NetWorld ada = join("Ada");
        NetWorld ben = join("Ben");
        fighterOf(ada).teleportTo(15, 19, 0);
        Fighter victim = fighterOf(ben);
        victim.teleportTo(9, 21, 0);
        hands.put("Ben", RIGHT);
        Fighter seen = session.replicaOf(victim, ada);
        Fighter own = session.replicaOf(fighterOf(ada), ada);
        hands.put("Ada", new Intent(0, 0, 90, false, false));
        session.tick(15);
        session.tickUntil(() -> seen.getSmoothedLocation().x() > 14.7f);

        lasers.add("Ada");
        session.tick(1);
        assertThat(own.laser().secondsSinceShot()).isLessThan(0.05f);
        assertThat(own.laser().beam().to().y()).isLessThan(21);
        own.laser.serverFire();
        session.tick(30);

        assertThat(victim.health().points()).isEqualTo(50);
        assertThat(session.replicaOf(fighterOf(ada), ben).laser().beam()).isNotNull();
        assertThat(own.laser().charge()).isCloseTo(0.5f, within(0.05f));
    }

    @Test
    void otherPlayerIsDrawnAheadOfTheServerOnlyNearTheBall() {
        start(0, 100);
        NetWorld ada = join("Ada");
        NetWorld ben = join("Ben");
        fighterOf(ada).teleportTo(20, 21, 0);
        Fighter runner = fighterOf(ben);
        runner.teleportTo(5, 19, 0);
        ball().teleportTo(14, 21, 0);
        hands.put("Ben", new Intent(1, 0, 0, false, true));
        session.tick(15);
        Fighter seen = session.replicaOf(runner, ada);
        assertThat(seen.getSmoothedLocation().x())
                .isLessThan(runner.getLocation().x());

        session.tickUntil(seen::isNetResimulated);
        for (int tick = 0; tick < 12; tick++) {
            session.tick(1);
            assertThat(seen.getLocation().x())
                    .isGreaterThan(runner.getLocation().x())
                    .isCloseTo(session.replicaOf(runner, ben).getLocation().x(), within(0.3f));
        }
        assertThat(seen.dashCharge()).isBetween(0.5f, 0.9f);
        session.tick(30);
        assertThat(seen.isNetResimulated()).isFalse();
    }

    @Test
    void botIsDrawnAheadOfTheServerAndPushesTheBallThereToo() {
        start(1, 100);
        NetWorld ada = join("Ada");
        Fighter bot = session.server().getActors(Bot.class).get(0).getPawn(Fighter.class);
        // Out of the bot's sight, so that it runs straight for the flag.
        fighterOf(ada).teleportTo(13, 7, 0);
        bot.teleportTo(5, 21, 0);
        ball().teleportTo(14, 21, 0);
        session.tick(20);
        Fighter seen = session.replicaOf(bot, ada);
        Ball seenBall = session.replicaOf(ball(), ada);

        session.tickUntil(() -> seenBall.speedX > 0);

        assertThat(ball().speedX).isZero();
        assertThat(seen.getSmoothedLocation().x())
                .isGreaterThan(bot.getLocation().x());
        session.tick(5);
        assertThat(ball().speedX).isPositive();
    }

    @Test
    void heldLaserFiresAsOftenOnTheServerAsForItsShooter() {
        start(0, 100);
        NetWorld ada = join("Ada");
        Laser real = fighterOf(ada).laser;
        Laser own = session.replicaOf(real, ada);
        Set<Double> predicted = new HashSet<>(Set.of(0.0));
        Set<Double> fired = new HashSet<>();

        for (int tick = 0; tick < 290; tick++) {
            lasers.add("Ada");
            session.tick(1);
            predicted.add(own.readyAt);
            fired.add(real.readyAt);
        }

        assertThat(fired).hasSize(1 + 5).isEqualTo(predicted);
    }

    @Test
    void eachShotFlashesOnceForEveryone() {
        start(0, 100);
        List<NetWorld> clients = List.of(join("Ada"), join("Ben"), join("Cy"));
        Weapon weapon = fighterOf(clients.get(0)).weapon;
        fighterOf(clients.get(1)).teleportTo(3, 19, 0);
        fighterOf(clients.get(2)).teleportTo(3, 21, 0);
        session.tick(30);
        int[] flashes = new int[clients.size()];

        for (int tick = 0; tick < 100; tick++) {
            // The turning makes the others guess wrong, and replay.
            hands.put("Ada", new Intent(0, 0, tick, tick < 70, false));
            session.tick(1);
            for (int i = 0; i < flashes.length; i++) {
                flashes[i] += session.replicaOf(weapon, clients.get(i)).secondsSinceShot() < 0.05f ? 1 : 0;
            }
        }

        assertThat(weapon.shots).isEqualTo(10);
        assertThat(flashes).containsOnly(10);
    }

    @Test
    void hostMovesOneStepForEachThirtiethOfASecondAtAnyFrameRate() {
        session = TestSession.listen(
                Arenas.levels().get(0),
                builder ->
                        builder.service(Rules.class, new Rules(0, 100, false)).service(Controls.class, own -> RIGHT));
        Fighter own = session.server().getLocalPlayerController().getPawn(Fighter.class);
        own.teleportTo(5, 19, 0);

        for (int frame = 0; frame < 144; frame++) {
            session.server().tick(1f / 144);
        }

        assertThat(own.getLocation().x()).isCloseTo(12.5f, within(0.26f));
    }

    @Test
    void ballGivesWayInTheStepOfThePushAndIsNeverCorrected() {
        start(0, 100);
        NetWorld ada = join("Ada");
        Ball seen = session.replicaOf(ballBefore(ada, 3), ada);
        Fighter own = session.replicaOf(fighterOf(ada), ada);

        hands.put("Ada", RIGHT);
        session.tickUntil(() -> seen.speedX > 0);
        assertThat(ball().speedX).isZero();
        List<Float> predicted = new ArrayList<>();
        List<Float> real = new ArrayList<>();
        for (int tick = 0; tick < 40; tick++) {
            assertThat(Maze.distance(own.getLocation(), seen.getLocation())).isGreaterThan(1.2);
            predicted.add(seen.getLocation().x());
            real.add(ball().getLocation().x());
            session.tick(1);
        }

        assertThat(real).containsSequence(predicted.subList(0, 30));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void twoPlayersPushTheBallTogetherAndSeeItInOnePlace(long seed) {
        start(0, 100);
        session.seed(seed);
        NetWorld ada = join("Ada");
        NetWorld ben = join("Ben");
        ball().teleportTo(9, 20, 0);
        fighterOf(ada).teleportTo(5, 19.5f, 0);
        fighterOf(ben).teleportTo(5, 20.5f, 0);
        session.tick(30);
        Ball hers = session.replicaOf(ball(), ada);
        Ball his = session.replicaOf(ball(), ben);

        hands.put("Ada", RIGHT);
        hands.put("Ben", RIGHT);
        for (int tick = 0; tick < 90; tick++) {
            session.tick(1);
            assertThat(Maze.distance(hers.getLocation(), his.getLocation())).isLessThan(0.5);
        }

        assertThat(ball().getLocation().x())
                .isGreaterThan(25)
                .isLessThan(hers.getLocation().x());
        assertThat(ball().getLocation().y())
                .as("either alone would push it aside")
                .isCloseTo(20, within(0.5f));
        hands.clear();
        session.tick(90);
        session.assertConverged();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void twoPlayersWhoFightOverTheBallAgreeWhereItStops(long seed) {
        start(0, 100);
        session.seed(seed);
        Map<String, NetWorld> players = Map.of("Ada", join("Ada"), "Ben", join("Ben"));
        Vec3 start = ball().getLocation();
        fighterOf(players.get("Ada")).teleportTo(start.x() - 3, start.y(), 0);
        fighterOf(players.get("Ben")).teleportTo(start.x() + 3, start.y() + 0.5f, 0);
        session.tick(30);

        double rolled = 0;
        for (int tick = 0; tick < 300; tick++) {
            players.forEach((name, client) -> hands.put(name, chase(client)));
            Vec3 before = ball().getLocation();
            session.tick(1);
            Vec3 at = ball().getLocation();
            rolled += Maze.distance(before, at);
            assertThat(Arenas.mazeOf(session.server()).blocks(at.x(), at.y(), Ball.RADIUS))
                    .isFalse();
        }
        hands.clear();
        session.tick(150);

        assertThat(rolled).isGreaterThan(20);
        assertThat(players.values())
                .allSatisfy(
                        client -> assertThat(session.replicaOf(ball(), client).getLocation())
                                .isEqualTo(ball().getLocation()));
        session.assertConverged();
    }

    @Test
    void laserShovesTheBallAtOnceAndOnlyOnce() {
        start(0, 100);
        NetWorld ada = join("Ada");
        Ball seen = session.replicaOf(ballBefore(ada, 4), ada);

        lasers.add("Ada");
        session.tick(1);
        assertThat(seen.speedX).isEqualTo(14);
        assertThat(ball().speedX).isZero();
        List<Float> speeds = new ArrayList<>();
        for (int tick = 0; tick < 30; tick++) {
            session.tick(1);
            speeds.add(seen.speedX);
        }

        assertThat(speeds).isSortedAccordingTo(Comparator.reverseOrder());
        assertThat(seen.speedX).isCloseTo(8, within(0.3f));
        assertThat(ball().speedX).isBetween(8f, 10f);
    }

    @Test
    void boltEndsAtTheBallAndShovesIt() {
        start(0, 100);
        NetWorld ada = join("Ada");
        NetWorld ben = join("Ben");
        Ball ball = ballBefore(ada, 3);
        Fighter sheltered = inFrontOf(ada, ben, 10);

        fireOnce("Ada");
        session.tick(30);

        assertThat(ball.getLocation().x()).isCloseTo(11, within(0.2f));
        assertThat(sheltered.health.points()).isEqualTo(Health.FULL);
        session.assertConverged();
    }

    @Test
    void ballComesOutOfACorner() {
        start(0, 100);
        NetWorld ada = join("Ada");
        Vec3 corner = new Vec3(2.71f, 2.71f, 0);
        fighterOf(ada).teleportTo(5, 5, 0);
        ball().teleportTo(corner);

        hands.put("Ada", new Intent(-1, -1, 0, false, false));
        session.tick(90);

        assertThat(Maze.distance(corner, ball().getLocation())).isGreaterThan(2);
        hands.clear();
        session.tick(150);
        session.assertConverged();
    }

    @Test
    void ballBouncesOffAWallAndComesToRest() {
        start(0, 100);
        ball().teleportTo(5, 19, 0);
        ball().shove(Math.PI, 1000);

        session.tickUntil(() -> ball().speedX > 0);
        assertThat(ball().getLocation().x()).isBetween(Maze.TILE + Ball.RADIUS, 3.5f);
        session.tickUntil(() -> ball().speedX == 0);
        assertThat(ball().getLocation().x()).isBetween(20f, 30f);
    }

    @Test
    void boltLeavesInTheFrameOfItsShot() {
        start(0, 100);
        NetWorld ada = join("Ada");
        hands.put("Ada", FIRE);
        session.tick(1);
        hands.clear();
        Bolt bolt = ada.getActors(Bolt.class).get(0);

        session.tickUntil(() -> !session.server().getActors(Bolt.class).isEmpty());
        Bolt original = session.server().getActors(Bolt.class).get(0);
        session.tickUntil(() -> !bolt.isAwaitingServerSpawn());
        assertThat(session.replicaOf(original, ada)).isSameAs(bolt);
    }

    @Test
    void flagScoresWhileItIsCarriedAndDropsWhereItsCarrierFalls() {
        start(0, 100);
        NetWorld ada = join("Ada");
        Banner banner = session.server().getActors(Banner.class).get(0);
        Fighter carrier = fighterOf(ada);
        carrier.teleportTo(banner.getLocation());
        session.tick(2);
        carrier.teleportTo(3, 3, 0);
        session.tick(6 * 30);
        assertThat(session.replicaOf(banner, ada).carrier()).isSameAs(session.replicaOf(carrier, ada));
        assertThat(ada.getGameState(Match.class).killsOf(carrier.team)).isOne();

        carrier.destroy();
        session.assertConverged();
        assertThat(banner.carrier()).isNull();
        assertThat(Maze.distance(banner.getLocation(), new Vec3(3, 3, 0))).isLessThan(1);
    }

    @Test
    void playerWhoIsGoneScoresNothingCannotBeHitAndRejoinsTheSameFighter() {
        start(0, 100);
        NetWorld ada = join("Ada");
        NetWorld ben = join("Ben");
        Banner banner = session.server().getActors(Banner.class).get(0);
        Fighter ghost = fighterOf(ben);
        ghost.teleportTo(banner.getLocation());
        session.tick(2);
        inFrontOf(ada, ben, 5);
        assertThat(banner.carrier()).isSameAs(ghost);

        String token = ben.getRejoinToken();
        session.drop(ben);
        session.tick(20 * 30);
        fireOnce("Ada");
        assertThat(banner.carrier()).isNull();
        assertThat(ada.getGameState(Match.class).killsOf(ghost.team)).isZero();
        assertThat(ghost.health.points()).isEqualTo(Health.FULL);
        assertThat(Fighter.inPlay(ada)).containsExactly(session.replicaOf(fighterOf(ada), ada));

        NetWorld again = session.join(
                builder -> builder.level(Arenas.levels().get(1)).rejoin(token).service(Controls.class, own -> STILL));
        session.tick(30);
        assertThat(fighterOf(again)).isSameAs(ghost);
        assertThat(Fighter.inPlay(ada)).hasSize(2);
    }

    @Test
    void longNameIsCutBetweenCharacters() {
        start(0, 100);
        String face = Character.toString(0x1f600);

        assertThat(join(face.repeat(40)).getGameState(Match.class).ranking())
                .extracting(Score::getPlayerName)
                .containsExactly(face.repeat(17) + "...");
    }

    @Test
    void fourHitsKillAndTheVictimReturns() {
        start(0, 100);
        NetWorld ada = join("Ada");
        NetWorld ben = join("Ben");
        Fighter shooter = fighterOf(ada);
        Fighter victim = inFrontOf(ada, ben, 5);

        hands.put("Ada", FIRE);
        session.tickUntil(victim::isDestroyed);
        hands.clear();
        session.tick(90);

        assertThat(ben.getGameState(Match.class).ranking())
                .extracting(score -> score.getPlayerName() + score.kills() + score.deaths())
                .containsExactly("Ada10", "Ben01");
        assertThat(ben.getLocalPlayerController()
                        .getPawn(Fighter.class)
                        .health()
                        .points())
                .isEqualTo(100);
        assertThat(session.replicaOf(shooter, ada).weapon().ammo())
                .isEqualTo(12 - shooter.weapon.shots)
                .isLessThan(9);
        assertThat(ben.getGameState(Match.class).killsOf(Team.BLUE)).isEqualTo(1);
    }

    @Test
    void aHitReachesEveryCopyOfTheVictimsHealth() {
        start(0, 100);
        NetWorld ada = join("Ada");
        NetWorld ben = join("Ben");
        Health health = inFrontOf(ada, ben, 5).health;
        session.tick(30);

        fireOnce("Ada");

        for (Health copy : List.of(health, session.replicaOf(health, ada), session.replicaOf(health, ben))) {
            assertThat(copy.points()).isEqualTo(75);
            assertThat(copy.secondsSinceHit()).isLessThan(1);
        }
    }

    @Test
    void ownWeaponFiresAtOnceAndIsNeverCorrected() {
        start(0, 100);
        NetWorld ada = join("Ada");
        Weapon own = session.replicaOf(fighterOf(ada).weapon, ada);

        hands.put("Ada", FIRE);
        List<Integer> spent = new ArrayList<>();
        for (int tick = 0; tick < 70; tick++) {
            session.tick(1);
            spent.add(12 - own.ammo());
        }

        assertThat(spent).startsWith(1).endsWith(10).isSorted();
        session.assertConverged();
    }

    @Test
    void onlyAlliesSeeAmmunitionAndABoltPassesThem() {
        start(0, 100);
        NetWorld ada = join("Ada");
        NetWorld ben = join("Ben");
        NetWorld cy = join("Cy");
        Weapon weapon = fighterOf(ada).weapon;
        Fighter ally = inFrontOf(ada, cy, 3);
        Fighter enemy = inFrontOf(ada, ben, 6);

        fireOnce("Ada");

        assertThat(List.of(ally.team(), enemy.team())).containsExactly(Team.BLUE, Team.ORANGE);
        assertThat(List.of(ally.health.points(), enemy.health.points())).containsExactly(100, 75);
        assertThat(session.replicaOf(weapon, cy).ammo()).isEqualTo(11);
        assertThat(session.replicaOf(weapon, ben).shots).isEqualTo(1);
        assertThat(session.replicaOf(weapon, ben).ammo()).as("as it was built").isEqualTo(12);
        session.assertConverged();
    }

    @Test
    void playersFillTheSmallerTeamAndFightForIt() {
        start(3, 100);

        assertThat(List.of(join("Ada"), join("Ben"), join("Cy")))
                .extracting(client -> fighterOf(client).team())
                .containsExactly(Team.BLUE, Team.BLUE, Team.ORANGE);
    }

    @Test
    void aRoundWithoutKillsIsADraw() {
        start(0, 5);
        NetWorld ada = join("Ada");

        session.tickUntil(() -> ada.getGameState(Match.class).result() != null);

        assertThat(ada.getGameState(Match.class).result()).isEqualTo("A draw");
    }

    @Test
    void farFighterIsNotHeldButItsScoreIs() {
        start(0, 100);
        NetWorld ada = join("Ada");
        Fighter far = fighterOf(join("Ben"));

        far.teleportTo(61, 37, 0);
        session.tick(60);

        assertThat(session.replicaOf(far, ada)).isNull();
        assertThat(ada.getGameState(Match.class).ranking()).hasSize(2);
    }

    @Test
    void dormantPickupIsSeenToGoAndReturn() {
        start(0, 100);
        NetWorld ada = join("Ada");
        Pickup pickup = session.server().getActors(Pickup.class).get(0);

        fighterOf(ada).teleportTo(pickup.getLocation().x(), pickup.getLocation().y(), 0);

        session.tickUntil(() -> session.replicaOf(pickup, ada).isTaken());
        session.tickUntil(() -> !session.replicaOf(pickup, ada).isTaken());
        assertThat(ada.getLocalPlayerController()
                        .getPawn(Fighter.class)
                        .weapon()
                        .ammo())
                .isEqualTo(Weapon.FULL_AMMO);
    }

    @Test
    void botsFightOnBothMapsAndAWinOutlastsTheTravel() {
        start(4, 40);
        NetWorld ada = join("Ada");
        session.server().getGameState(Match.class).kills.put(Team.BLUE, 100);
        int wins = 0;
        for (String next : List.of("garden", "foundry")) {
            session.tickUntil(() -> ada.getGameState(Match.class).result() != null);
            assertThat(ada.getGameState(Match.class).ranking().stream()
                            .mapToInt(Score::deaths)
                            .sum())
                    .isGreaterThan(4);
            wins += ada.getGameState(Match.class).result().equals("Blue wins") ? 1 : 0;
            session.tickUntil(() -> ada.getLevel().getName().equals(next) && ada.getGameState() != null);
        }
        session.tick(30);

        assertThat(ada.getLocalPlayerController().getPlayerState(Score.class).wins())
                .isEqualTo(wins)
                .isPositive();
        session.assertConverged();
    }

    private void start(int bots, int roundSeconds) {
        session = TestSession.dedicated(
                        Arenas.levels().get(0),
                        builder -> builder.level(Arenas.levels().get(1))
                                .service(Rules.class, new Rules(bots, roundSeconds, false))
                                .reconnectWindow(Duration.ofSeconds(30)))
                .conditions(BAD);
    }

    private NetWorld join(String name) {
        NetWorld client = session.join(builder -> builder.level(Arenas.levels().get(1))
                .option("name", name)
                .service(Controls.class, new Controls() {
                    @Override
                    public Intent next(Fighter own) {
                        return hands.getOrDefault(name, STILL);
                    }

                    @Override
                    public boolean wantsLaser() {
                        return lasers.remove(name);
                    }
                }));
        session.tick(15);
        return client;
    }

    private Ball ball() {
        return session.server().getActors(Ball.class).get(0);
    }

    /** Puts a player and the ball in the long corridor, and waits until the player sees that. */
    private Ball ballBefore(NetWorld client, float distance) {
        fighterOf(client).teleportTo(5, 19, 0);
        ball().teleportTo(5 + distance, 19, 0);
        session.tick(30);
        return ball();
    }

    private Intent chase(NetWorld client) {
        Vec3 from = session.replicaOf(fighterOf(client), client).getLocation();
        Vec3 to = session.replicaOf(ball(), client).getSmoothedLocation();
        return new Intent((int) Math.signum(to.x() - from.x()), (int) Math.signum(to.y() - from.y()), 0, false, false);
    }

    private void fireOnce(String name) {
        hands.put(name, FIRE);
        session.tick(3);
        hands.clear();
        session.tick(25);
    }

    private Fighter inFrontOf(NetWorld shooter, NetWorld client, float distance) {
        Vec3 from = fighterOf(shooter).getLocation();
        fighterOf(client).teleportTo(from.x() + distance, from.y(), 0);
        return fighterOf(client);
    }

    private Fighter fighterOf(NetWorld client) {
        return session.controllerOf(client).getPawn(Fighter.class);
    }
}
