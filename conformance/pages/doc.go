// Package pages has only tests: of the pictures and pages that every game, an
// audit and a tournament make, the pages in headless Chromium.
package pages
