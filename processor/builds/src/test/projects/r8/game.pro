# The game's entry point.
-keep class side.Side {
    public static <methods>;
}
