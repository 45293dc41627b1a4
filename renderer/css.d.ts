/** Style sheets are imported for the bundler's sake and export nothing. */
declare module '*.css';
