create table orders (item varchar(80), quantity int);
