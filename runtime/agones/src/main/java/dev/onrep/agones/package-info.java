/** Runs a server under Agones on Kubernetes. Start at {@link dev.onrep.agones.Agones}. */
package dev.onrep.agones;
