-- AlterTable
ALTER TABLE "calls" ADD COLUMN     "fields" JSON;
