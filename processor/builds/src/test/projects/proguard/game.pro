-injars classes
-injars lib/onrep-runtime.jar(!META-INF/**,!module-info.class)
-injars lib/onrep-annotations.jar(!META-INF/**,!module-info.class)
-libraryjars lib/jspecify.jar(!META-INF/**,!module-info.class)
-libraryjars <java.home>/jmods/java.base.jmod(!**.jar;!module-info.class)
-outjars game.jar

-include jar:file:lib/onrep-runtime.jar!/META-INF/proguard/onrep.pro

# The game's entry point.
-keep class side.Side {
    public static <methods>;
}
