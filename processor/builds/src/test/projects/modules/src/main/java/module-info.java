module game {
    requires transitive dev.onrep;

    exports game;

    opens game to dev.onrep;
    opens library to dev.onrep;
}
