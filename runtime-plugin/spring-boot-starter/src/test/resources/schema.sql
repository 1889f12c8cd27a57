create table deposits (cents int);
