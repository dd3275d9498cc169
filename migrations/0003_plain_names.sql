-- Renames only, so it takes no time on a large file. SQLite cannot rename an index, so those keep their names.

ALTER TABLE memberships RENAME COLUMN home TO premerge_id;
ALTER TABLE fingerprints RENAME COLUMN home TO premerge_id;
ALTER TABLE offers RENAME TO shown_fixes;
ALTER TABLE siblings RENAME TO issue_links;
