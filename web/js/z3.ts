// Where the site keeps Z3. The build fills this in.

declare const Z3_FILES: { folder: string; bytes: number };

export const Z3 = Z3_FILES;
