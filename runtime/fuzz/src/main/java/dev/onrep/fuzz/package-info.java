/** The fuzz targets, which are all in {@code src/test}. This file gives Maven a folder of main classes, without which its compiler plugin warns. */
package dev.onrep.fuzz;
