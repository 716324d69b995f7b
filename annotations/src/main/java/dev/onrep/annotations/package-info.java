/** The annotations that mark replicated fields and remote calls. */
package dev.onrep.annotations;
