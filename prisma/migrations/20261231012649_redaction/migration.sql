-- CreateTable
CREATE TABLE "session_marks" (
    "session_id" TEXT NOT NULL,
    "mark" TEXT NOT NULL,
    "source" TEXT NOT NULL,

    CONSTRAINT "session_marks_pkey" PRIMARY KEY ("session_id","mark")
);

-- CreateTable
CREATE TABLE "redaction" (
    "row" INTEGER NOT NULL DEFAULT 1,
    "since" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "stage" INTEGER NOT NULL DEFAULT 0,
    "after" TEXT NOT NULL DEFAULT '',

    CONSTRAINT "redaction_pkey" PRIMARY KEY ("row")
);

-- Earlier releases missed secrets, and their marks have no key.
INSERT INTO "redaction" ("row") SELECT 1 WHERE EXISTS (SELECT FROM "imports") OR EXISTS (SELECT FROM "tools") OR EXISTS (SELECT FROM "decisions");
