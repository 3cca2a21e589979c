<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="iron" tilewidth="40" tileheight="40" tilecount="16" columns="4">
 <image source="iron.png" width="160" height="160"/>
</tileset>
