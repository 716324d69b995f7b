@NullMarked
package dev.onrep.samples.web;

import org.jspecify.annotations.NullMarked;
