/**
 * The contract between the runtime and OnRep's own modules, such as saves and replays. Games only hand a module to
 * {@link dev.onrep.NetWorld.Builder#with}. A module and the runtime have one version, so anything here may change in any release.
 *
 * <p>A {@link dev.onrep.spi.module.WorldModule} gives each world its {@link dev.onrep.spi.module.WorldHooks}, through which the runtime
 * tells of events. The other classes are the modules' ways into a world:
 *
 * <ul>
 *   <li>Every module gets a {@link ModuleHost}, and metrics read its {@link Vitals}.
 *   <li>Saves use {@link AuthorityView} and {@link ActorView}, and find what to write with a {@link ChangeWatch}.
 *   <li>Replays record what a {@link Spectator} tells, and play it on a {@link Stage}.
 *   <li>Rooms come before their worlds, and so have no hooks. A port has a {@link Doorway} and a {@link Reception}, and each room a
 *       {@link Hosting}.
 * </ul>
 *
 * <p>This package lies above the runtime's internals, and no internal class uses it. A tick of a world without modules calls no hook.
 */
package dev.onrep.spi.module;
