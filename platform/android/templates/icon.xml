<?xml version="1.0" encoding="utf-8"?>
<!-- A launcher shows the middle two thirds of the layers, cut to its own shape. -->
<adaptive-icon xmlns:android="http://schemas.android.com/apk/res/android">
  <background android:drawable="@color/background" />
  <foreground>
    <inset android:drawable="@mipmap/picture" android:inset="16.5%" />
  </foreground>
</adaptive-icon>
