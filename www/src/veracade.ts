// A browser cannot resolve a package's name, so the build points this one file at its copy of the package.
export * from "veracade";
