pluginManagement {
    repositories {
        mavenCentral()
    }
}

rootProject.name = "game"
