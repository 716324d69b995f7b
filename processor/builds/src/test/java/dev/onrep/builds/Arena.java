package dev.onrep.builds;

import java.io.IOException;
import java.nio.file.Files;

/** What a client of the test game should see, and the edits that tests make to that game. */
final class Arena {
    static final String DOOR = Project.SOURCES + "/game/Door.java";
    static final String HERO = Project.SOURCES + "/game/Hero.java";

    static final String REPORT = """
            chest: [3 gem], odds [1, 6], at 1.5 -2.0, code 451 books, secret 0
            door: width 3
            hero: health 100->70 ANGRY, 2 sword, sword for 15, hooray, at the chest
            closed: INVALID_CALL
            """;
    static final String REPORT_WITH_TALL_DOOR = REPORT.replace("width 3", "width 3, height 8");
    static final String REPORT_WITHOUT_DOOR = REPORT.replace("door: width 3\n", "");

    private Arena() {}

    /** Adds a replicated field, which arrives only if the door's table is generated anew. */
    static void makeDoorTall(Project project) throws IOException {
        project.edit(DOOR, "boolean hidden;", "boolean hidden; @Replicated int height;");
        project.edit(DOOR, "width = 3;", "width = 3; height = 8;");
        project.edit(DOOR, "+ width;", "+ width + \", height \" + height;");
    }

    static void deleteDoor(Project project) throws IOException {
        Files.delete(project.folder().resolve(DOOR));
        String arena = Project.SOURCES + "/game/Arena.java";
        project.edit(arena, "server.spawn(Door.class);", "");
        project.edit(arena, "server.spawn(Door.class, door -> door.hidden = true);", "");
    }
}
