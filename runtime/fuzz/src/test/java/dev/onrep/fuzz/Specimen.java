package dev.onrep.fuzz;

import dev.onrep.Actor;
import dev.onrep.Pawn;
import dev.onrep.RepChangedPropertyTracker;
import dev.onrep.annotations.Client;
import dev.onrep.annotations.Condition;
import dev.onrep.annotations.NetAdapters;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.NetMulticast;
import dev.onrep.annotations.Quantized;
import dev.onrep.annotations.Range;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.ReplicatedUsing;
import dev.onrep.annotations.Server;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A pawn with every kind of field and call. What its owner sends is kept in its fields, and so goes on to other clients. */
@NetClass
@NetAdapters(Varied.class)
abstract class Specimen extends Pawn {
    @Replicated
    int echoed;

    @Replicated
    boolean shown = true;

    @Replicated(condition = Condition.CUSTOM)
    @Quantized(0.1)
    float heading;

    @Replicated(condition = Condition.OWNER_ONLY)
    @Range(min = 0, max = 100)
    int secret;

    @Replicated(condition = Condition.INITIAL_ONLY)
    double born;

    @Replicated
    Values.Numbers numbers;

    @Replicated
    Values.Boxes boxes;

    @Replicated
    Values.Bounded bounded;

    @Replicated
    Values.Pair<Values.Even, Actor> pair;

    @ReplicatedUsing("onRepTree")
    Values.Tree tree;

    @Replicated
    Values.Chain chain;

    @Replicated
    Values.Rows rows;

    @Replicated
    Stamp stamp;

    @ReplicatedUsing("onRepMarker")
    Marker marker;

    @ReplicatedUsing("onRepList")
    List<String> list = new ArrayList<>();

    @Replicated
    int[] array = {};

    @Replicated
    Set<Values.Pair<String, Float>> set = new HashSet<>();

    @Replicated
    Map<String, List<Integer>> map = new HashMap<>();

    @Replicated
    Map<Actor, Values.Suit> byActor = new HashMap<>();

    @Replicated
    final List<Actor> fixedList = new ArrayList<>();

    @Replicated
    final Set<Long> fixedSet = new HashSet<>();

    @Replicated
    final Map<Values.Suit, Stamp> fixedMap = new HashMap<>();

    @Replicated
    final byte[] fixedArray = new byte[2];

    @Replicated
    final Values.Chain fixedChain = new Values.Chain();

    @Replicated
    final Map<Integer, List<Stamp>> shelves = new HashMap<>();

    @Replicated
    final int[][] grid = new int[3][];

    @Replicated
    Varied varied;

    @Replicated
    final Varied.Pile<String> words = new Varied.Pile<>();

    /** The last value that a callback or a call from the server brought. */
    Object heard;

    Specimen() {
        setAlwaysRelevant(true);
        setReplicateMovement(true);
    }

    @Override
    protected void preReplication(RepChangedPropertyTracker tracker) {
        tracker.setCustomIsActiveOverride("heading", shown);
    }

    void onRepTree(Values.Tree previous) {
        heard = previous;
    }

    void onRepMarker(Marker previous) {
        heard = previous;
    }

    void onRepList(List<String> previous) {
        heard = previous;
    }

    @Server(reliable = true, withValidation = true)
    abstract void serverEcho(int n);

    boolean serverEcho_Validate(int n) {
        return n >= 0;
    }

    void serverEcho_Implementation(int n) {
        echoed = n;
    }

    @Server(predicted = true)
    abstract void serverStep(float distance, Stamp stamp);

    void serverStep_Implementation(float distance, Stamp stamp) {
        setLocation(getLocation().x() + Math.max(-1, Math.min(1, distance)), 0, 0);
        this.stamp = stamp;
    }

    @Server(maxPerSecond = 1)
    abstract void serverNumbers(Values.Numbers numbers, Values.Boxes boxes);

    void serverNumbers_Implementation(Values.Numbers numbers, Values.Boxes boxes) {
        this.numbers = numbers;
        this.boxes = boxes;
    }

    @Server
    abstract void serverBounded(Values.Bounded bounded, Stamp stamp);

    void serverBounded_Implementation(Values.Bounded bounded, Stamp stamp) {
        this.bounded = bounded;
        this.stamp = stamp;
    }

    @Server(reliable = true)
    abstract void serverTree(Values.Tree tree);

    void serverTree_Implementation(Values.Tree tree) {
        this.tree = tree;
        clientTree(tree);
    }

    @Server(reliable = true)
    abstract void serverPlain(Values.Chain chain, Values.Rows rows);

    void serverPlain_Implementation(Values.Chain chain, Values.Rows rows) {
        this.chain = chain;
        this.rows = rows;
    }

    @Server
    abstract void serverLists(List<String> list, int[] array);

    void serverLists_Implementation(List<String> list, int[] array) {
        this.list = list;
        this.array = array;
        multicastList(list);
    }

    @Server(reliable = true)
    abstract void serverKeyed(Set<Values.Pair<String, Float>> set, Map<String, List<Integer>> map);

    void serverKeyed_Implementation(Set<Values.Pair<String, Float>> set, Map<String, List<Integer>> map) {
        this.set = set;
        this.map = map;
    }

    @Server(reliable = true)
    abstract void serverActors(Marker marker, Values.Pair<Values.Even, Actor> pair, Map<Actor, Values.Suit> byActor);

    void serverActors_Implementation(
            Marker marker, Values.Pair<Values.Even, Actor> pair, Map<Actor, Values.Suit> byActor) {
        this.marker = marker;
        this.pair = pair;
        this.byActor = byActor;
        multicastMarker(marker);
    }

    @Server(reliable = true)
    abstract void serverVaried(Varied varied);

    void serverVaried_Implementation(Varied varied) {
        this.varied = varied;
    }

    @Client(reliable = true)
    abstract void clientTree(Values.Tree tree);

    void clientTree_Implementation(Values.Tree tree) {
        heard = tree;
    }

    @NetMulticast
    abstract void multicastList(List<String> list);

    void multicastList_Implementation(List<String> list) {
        heard = list;
    }

    @NetMulticast(reliable = true)
    abstract void multicastMarker(Marker marker);

    void multicastMarker_Implementation(Marker marker) {
        heard = marker;
    }
}
