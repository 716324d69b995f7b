package dev.onrep.internal.motion;

import java.util.Arrays;

/**
 * Converts between world coordinates and a parent's. Yaw turns x towards y, pitch turns x towards z, and roll turns z towards y.
 * Roll is applied first, then pitch, then yaw. It uses {@link StrictMath}, so that a prediction and the server agree to the bit.
 */
public final class CoordinateFrames {
    private static final double UPRIGHT = 1e-7;

    private CoordinateFrames() {}

    /** {@return where a child is in the world} */
    public static Pose toWorld(Pose parent, Pose relative) {
        double[][] axes = axesOf(parent);
        double[] offset = along(axes, new double[] {relative.x(), relative.y(), relative.z()});
        Pose place = new Pose(parent.x() + offset[0], parent.y() + offset[1], parent.z() + offset[2], 0, 0, 0);
        if (isLevel(parent)) {
            return place.plus(new Pose(0, 0, 0, relative.pitch(), parent.yaw() + relative.yaw(), relative.roll()));
        }
        double[][] own = axesOf(relative);
        return place.plus(anglesOf(along(axes, own[0]), along(axes, own[1]), along(axes, own[2])));
    }

    /** {@return the pose that puts a child at a place in the world} */
    public static Pose toRelative(Pose parent, Pose world) {
        double[][] axes = axesOf(parent);
        double[] offset =
                onto(axes, new double[] {world.x() - parent.x(), world.y() - parent.y(), world.z() - parent.z()});
        Pose place = new Pose(offset[0], offset[1], offset[2], 0, 0, 0);
        if (isLevel(parent)) {
            return place.plus(new Pose(0, 0, 0, world.pitch(), world.yaw() - parent.yaw(), world.roll()));
        }
        double[][] own = axesOf(world);
        return place.plus(anglesOf(onto(axes, own[0]), onto(axes, own[1]), onto(axes, own[2])));
    }

    private static boolean isLevel(Pose pose) {
        return pose.pitch() == 0 && pose.roll() == 0;
    }

    /** Returns the x, y and z axes after a pose's rotation. */
    private static double[][] axesOf(Pose pose) {
        double[][] axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
        turn(axes, 2, 1, pose.roll());
        turn(axes, 0, 2, pose.pitch());
        turn(axes, 0, 1, pose.yaw());
        return axes;
    }

    private static void turn(double[][] vectors, int from, int towards, double degrees) {
        double sin = StrictMath.sin(Math.toRadians(degrees));
        double cos = StrictMath.cos(Math.toRadians(degrees));
        for (double[] vector : vectors) {
            double first = vector[from];
            vector[from] = cos * first - sin * vector[towards];
            vector[towards] = sin * first + cos * vector[towards];
        }
    }

    /** Returns the angles of rotated axes. At a pitch of 90 degrees, yaw and roll share an axis, and the whole turn is given to yaw. */
    private static Pose anglesOf(double[] x, double[] y, double[] z) {
        double level = StrictMath.hypot(x[0], x[1]);
        return new Pose(
                0,
                0,
                0,
                Math.toDegrees(StrictMath.atan2(x[2], level)),
                Math.toDegrees(level < UPRIGHT ? StrictMath.atan2(-y[0], y[1]) : StrictMath.atan2(x[1], x[0])),
                level < UPRIGHT ? 0 : Math.toDegrees(StrictMath.atan2(-y[2], z[2])));
    }

    private static double[] along(double[][] axes, double[] amounts) {
        double[] sum = new double[3];
        Arrays.setAll(sum, i -> axes[0][i] * amounts[0] + axes[1][i] * amounts[1] + axes[2][i] * amounts[2]);
        return sum;
    }

    private static double[] onto(double[][] axes, double[] vector) {
        double[] amounts = new double[3];
        Arrays.setAll(amounts, i -> axes[i][0] * vector[0] + axes[i][1] * vector[1] + axes[i][2] * vector[2]);
        return amounts;
    }
}
